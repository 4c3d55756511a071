#include "tests/gpu/recorder/RecorderAttempt.h"

#include <QTest>

using namespace rafter::test;

/// Runs the real injected library, over stand-ins for the driver and CUPTI.
class InjectionTest : public QObject {
    Q_OBJECT

private slots:
    void stopsPlanningBeforeTheProcessIsTornDown_data() {
        QTest::addColumn<QString>("exiting");
        QTest::newRow("main returns") << "main";
        QTest::newRow("another thread exits") << "thread";
    }

    void stopsPlanningBeforeTheProcessIsTornDown() {
        QFETCH(QString, exiting);
        const auto attempt = invoke({"--profile-from-start", "off", "-o", outputPath(),
                                     STAND_IN_PROGRAM, exiting.toStdString()},
                                    fakeMachine(PARTS_FOLDER));
        // This advice is for a program that ended well.
        QVERIFY2(attempt.messages.contains("the program must call cudaProfilerStart()"),
                 qPrintable(attempt.messages));
    }
};

QTEST_GUILESS_MAIN(InjectionTest)
#include "InjectionTest.moc"
