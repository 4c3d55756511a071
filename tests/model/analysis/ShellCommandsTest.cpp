#include "model/analysis/ShellCommands.h"

#include "model/base/Ascii.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class ShellCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void commandsQuoteNames() {
        const auto run = madeRun({{"other"}, {"k<1>()"}, {"k<2>()"}, {"a;rm $x'"}});
        QVERIFY(text::holds(ncuSourceCommand(*run, 2), "--kernel-name k --launch-skip 1 "));
        QCOMPARE(ncuSourceCommand(*run, 3).find_first_of(";$"), std::string::npos);
        QVERIFY(
            text::holds(ncuSourceCommand(*madeRun({{"a"}, {"<b>"}}), 1), "yes --launch-skip 1 "));
        QCOMPARE(shellQuote("it's"), "'it'\\''s'");
        QCOMPARE(shellQuote("--lr=1e-3"), "--lr=1e-3");
        QCOMPARE(shellQuote("=ls"), "'=ls'");
    }
};

QTEST_APPLESS_MAIN(ShellCommandsTest)
#include "ShellCommandsTest.moc"
