#include "model/export/Anonymize.h"

#include "model/analysis/Subset.h"
#include "model/analysis/compare/Comparison.h"
#include "model/analysis/compare/WorkRatio.h"
#include "model/analysis/findings/Finding.h"
#include "tests/support/Exported.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class AnonymizeTest : public QObject {
    Q_OBJECT

private slots:
    void anonymousRunsKeepTheirFindings_data() {
        QTest::addColumn<bool>("hasCounters");
        QTest::newRow("unet3d.ncu-repz") << true;
        QTest::newRow("unet3d.pt.trace.json.gz") << false;
        QTest::newRow("transformer-train.sqlite") << false;
    }
    void anonymousRunsKeepTheirFindings() {
        const auto run = namedRun(QTest::currentDataTag());
        QTEST(run->hasCounters(), "hasCounters");
        const auto hidden = openRun(exported(*anonymize(*run), ".rafter"));
        const auto before = findingsOf(run);
        const auto after = findingsOf(hidden);
        QVERIFY(!before.empty());
        QCOMPARE(after.size(), before.size());
        for (std::size_t index = 0; index < before.size(); ++index) {
            QCOMPARE(after[index].savingNs, before[index].savingNs);
            QCOMPARE(after[index].advice, before[index].advice);
        }
    }

    void anonymousExportsHoldNoName() {
        for (const auto* file : {"unet3d.ncu-repz", "unet3d.pt.trace.json.gz"}) {
            for (const auto* suffix : {".json", ".csv", ".sqlite"}) {
                QVERIFY(holds(readFile(exported(*namedRun(file), suffix)), "nchwTo"));
                const auto content = readFile(exported(*anonymize(*namedRun(file)), suffix));
                QVERIFY(!content.empty());
                for (const auto* word :
                     {"triton", "nchwTo", "xmma", "inference", "aten::", "unet"}) {
                    QVERIFY2(!holds(content, word), word);
                }
            }
        }
    }

    void aCondensedRunKeepsItsNumberOfSteps() {
        const auto run = MadeTrace().range("ProfilerStep#1", 0, 50).kernel("a", 1, 5, 10).run();
        QCOMPARE(countSteps(*anonymize(*condensed(*run))), 1U);
    }

    void anonymousRunsStillPair() {
        const auto base = namedRun("unet3d.pt.trace.json.gz");
        const auto other = namedRun("unet3d-channels-last.pt.trace.json.gz");
        const auto hidden = anonymize(std::array{base.get(), other.get()});
        const auto before = compareRuns(base, other).value().rows;
        const auto after = compareRuns(hidden[0], hidden[1]).value().rows;
        QVERIFY(std::ranges::equal(before, after, {}, &ComparisonRow::changePct,
                                   &ComparisonRow::changePct));
    }
};

QTEST_APPLESS_MAIN(AnonymizeTest)
#include "AnonymizeTest.moc"
