#include "model/analysis/Roofline.h"

#include "model/analysis/Summary.h"
#include "model/profile/ProfileBuilder.h"
#include "model/profile/metrics/SampledColumns.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class RooflineTest : public QObject {
    Q_OBJECT

private slots:
    void kernelsReachTheirRoofs_data() {
        QTest::addColumn<int>("metric");
        QTest::addColumn<double>("rate");
        QTest::addColumn<double>("digit");
        QTest::newRow("stream_triad") << int(Metric::DramBytesPerS) << 3.03e12 << 0.01e12;
        QTest::newRow("fma_chain<float>") << int(Metric::FlopPerS) << 62.2e12 << 0.1e12;
        QTest::newRow("nvjet") << int(Metric::FlopPerS) << 878e12 << 1e12;
    }
    void kernelsReachTheirRoofs() {
        QFETCH(int, metric);
        QFETCH(double, rate);
        QFETCH(double, digit);
        const auto run = namedRun("kernels-before.ncu-repz");
        const auto metrics = summaryOf(run, QTest::currentDataTag()).metrics;
        QVERIFY(isNear(metrics[static_cast<Metric>(metric)], rate, digit / 2 / rate));
        const auto point = rooflinePoint(metrics, run->profile().devices[0]);
        QVERIFY(point.pctOfRoof > 85 && point.pctOfRoof < 100);
        QCOMPARE(point.compute->source, RoofSource::Capture);
    }

    void tensorOperationsCountOnce() {
        const auto metrics = summaryOf(namedRun("kernels-before.ncu-repz"), "nvjet").metrics;
        QVERIFY(isNear(metrics[Metric::TensorFlops], 2.0 * 4096 * 4096 * 4096));
        QVERIFY(isNear(metrics[Metric::PeakTensorFp16], 980e12, 1e-3));
    }

    void flopsNeedAllThreeInstructions() {
        const auto flopsWith = [](std::initializer_list<std::string> opcodes) {
            ProfileBuilder builder;
            auto& counters = builder.profile().counters;
            const auto row = counters.addRow();
            for (const auto& opcode : opcodes) {
                const auto name = "smsp__sass_thread_inst_executed_op_" + opcode + "_pred_on.sum";
                counters.set(row, counters.addColumn(name), 100);
            }
            builder.profile().launches.append({.kernel = builder.kernel("k"), .counterRow = row});
            return Run(std::move(builder).finish(), "").metrics(0)[Metric::Flops];
        };
        QCOMPARE(flopsWith({"ffma", "fadd", "fmul"}), 400);
        QCOMPARE(flopsWith({"ffma", "fadd", "fmul", "ffma2"}), 800);
        QVERIFY(!flopsWith({"fadd", "fmul"}));
    }

    void aTraceOfSampledTensorActivityCountsNoOperations() {
        const auto tensorFlops = [](double busyPct) {
            const auto run =
                madeRun({{.counters = {{sampledColumn(Metric::CounterDurationNs), 1e5},
                                       {sampledColumn(Metric::SmClockHz), 1.9e9},
                                       {sampledPipeColumn(Precision::TensorFp16), busyPct}}}});
            return summaryOf(run).metrics.raw(Metric::TensorFlops);
        };
        QCOMPARE(tensorFlops(2.5), 0);
        QVERIFY(tensorFlops(50) > 0);
    }

    void overridesReplaceTheRoofs() {
        const auto run = namedRun("kernels-before.ncu-repz");
        const auto point = rooflinePoint(summaryOf(run, "stream_triad").metrics,
                                         run->profile().devices[0], MemoryLevel::Dram, {6.06e12});
        QCOMPARE(point.memory->source, RoofSource::User);
        QVERIFY(isNear(point.pctOfRoof, 50, 0.01));
    }
};

QTEST_APPLESS_MAIN(RooflineTest)
#include "RooflineTest.moc"
