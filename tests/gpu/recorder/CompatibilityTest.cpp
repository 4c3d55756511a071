#include "gpu/recorder/link/Compatibility.h"

#include "tests/gpu/recorder/RecorderAttempt.h"

#include <QTest>

using namespace rafter;
using namespace rafter::recorder;
using namespace rafter::test;

class CompatibilityTest : public QObject {
    Q_OBJECT

private slots:
    void namesWhatTheMachineLacks_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* expected, const Result<void>& result) {
            auto machine = scratchMachine();
            machine.check = [&] { return result; };
            const auto attempt = invoke({"-o", outputPath(), "true"}, machine);
            QTest::newRow(expected) << QString::number(attempt.code) + attempt.messages << expected;
        };
        const auto cupti = [](const char* name) {
            return tl::unexpected(explainCuptiError("f", name));
        };
        row("no NVIDIA driver", checkDriver({}));
        row("sees no GPU", checkDriver({true, "CUDA_ERROR_NO_DEVICE"}));
        row("does not start: MISMATCH", checkDriver({true, "MISMATCH"}));
        row("WSL2", checkDriver({.underWsl = true}));
        row("was not found", checkCupti(std::nullopt, 13000));
        row("too old: it comes", checkCupti(17, 13000));
        row("too old for counters", checkCuptiHasCounters(23));
        row("too new for this Rafter", checkCupti(140000, 14000));
        row("driver, which is for CUDA 12.8", checkCupti(130001, 12080));
        row("ERR_NVGPUCTRPERM", cupti("CUPTI_ERROR_INSUFFICIENT_PRIVILEGES"));
        row("dcgmi profile --pause", cupti("CUPTI_ERROR_HARDWARE_BUSY"));
        row("torch.profiler or nsys", cupti("CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED"));
        row("never started CUDA",
            checkDriver({true, "", 1}).and_then([] { return checkCupti(24, 13000); }));
    }

    void namesWhatTheMachineLacks() {
        QFETCH(QString, message);
        QFETCH(QString, expected);
        QVERIFY2(message.startsWith("3rafter-record: ") && message.contains(expected),
                 qPrintable(message));
    }
};

QTEST_GUILESS_MAIN(CompatibilityTest)
#include "CompatibilityTest.moc"
