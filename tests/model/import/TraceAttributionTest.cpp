#include "model/analysis/Overview.h"
#include "model/analysis/Summary.h"
#include "model/base/Ascii.h"
#include "model/export/file/RafterFile.h"
#include "model/import/Load.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

RunPtr nsysCase(const std::string& name) {
    return openRun(dataFile("nsys-sqlite/nsys-" + name + ".sqlite"));
}

RunPtr torchCase(const std::string& name) {
    return openRun(dataFile("torch/torch-" + name + ".json"));
}

QStringList rangesOf(const RunPtr& run) {
    QStringList paths;
    for (const auto range : run->profile().launches.range) {
        paths << QString::fromStdString(run->profile().rangePath(range));
    }
    return paths;
}

} // namespace

class TraceAttributionTest : public QObject {
    Q_OBJECT

private slots:
    void launchesAreInTheirRanges_data() {
        QTest::addColumn<QStringList>("paths");
        QTest::newRow("start-end-threads") << QStringList{"backward/layer", "backward", ""};
        QTest::newRow("library-range-other-thread") << QStringList{"cub::DeviceRadixSort", ""};
        QTest::newRow("concurrent-ranges") << QStringList{"step/request 2"};
        QTest::newRow("nvtxt-range") << QStringList{"step"};
        QTest::newRow("two-domains") << QStringList{"LibB:init"};
    }

    void launchesAreInTheirRanges() {
        QFETCH(const QStringList, paths);
        QCOMPARE(rangesOf(nsysCase(QTest::currentDataTag())), paths);
    }

    void manyConcurrentRangesDoNotNest() {
        const auto run = nsysCase("1001-concurrent-ranges");
        QVERIFY(run->profile().ranges.size() <= 2);
        QCOMPARE(rangesOf(run), QStringList{"request"});
    }

    void anotherThreadsOwnRangeStaysInTheStep() {
        MadeTrace trace;
        trace.range("ProfilerStep#1", 0, 100).range("backward", 10, 80).kernel("a", 2, 5, 1);
        trace.range("nccl:all_reduce", 20, 10, 2).kernel("b", 22, 30, 5, {}, 2);
        trace.range("prefetch", 40, 10, 3).kernel("c", 42, 50, 5, {}, 3);
        const auto run = trace.run();
        QCOMPARE(rangesOf(run),
                 QStringList({"ProfilerStep#1", "ProfilerStep#1/backward/nccl:all_reduce",
                              "ProfilerStep#1/prefetch"}));
        QCOMPARE(rangeTotals(*run).at(0).projectedNs, 50'000);
    }

    void faultsOfTheProfilerAreNamed_data() {
        QTest::addColumn<QString>("warning");
        QTest::newRow("zero-timestamp") << "zero_timestamps";
        QTest::newRow("duration-overrun") << "impossible_durations";
        QTest::newRow("graph-replays-lost") << "lost_records";
    }

    void faultsOfTheProfilerAreNamed() {
        QFETCH(const QString, warning);
        QVERIFY(torchCase(QTest::currentDataTag())->profile().hasWarning(warning.toStdString()));
    }

    void aZeroTimeStampIsNoIdleTime() {
        QCOMPARE(torchCase("zero-timestamp")->activity()->idleNs(), 10'000);
    }

    void aCallListedTwiceCountsOnce() {
        const auto run = MadeTrace()
                             .kernel("a", 0, 5, 1)
                             .event("cuda_runtime", "cudaLaunchKernel", 0.5, 1)
                             .run();
        QCOMPARE(run->profile().apiTotals.at(0).calls, 1U);
    }

    void mergedRanksStayApart() {
        const auto run = torchCase("merged-ranks");
        QCOMPARE(rangesOf(run), QStringList({"prefill", "decode"}));
        QCOMPARE(run->ranks().all.size(), 2U);
    }

    void aGreenContextHasItsOwnSms() {
        QCOMPARE(nsysCase("green-context")->profile().deviceFor(0).smCount, 16);
    }

    void otherVendorsKeepTheirMeaning() {
        QCOMPARE(torchCase("rocm-grid-in-threads")->metrics(0)[Metric::GridBlocks], 16);
        const auto& intel = torchCase("xpu-copies")->profile();
        QCOMPARE(intel.transfers.at(0).kind, TransferKind::HostToDevice);
        QCOMPARE(intel.transfers.at(1).kind, TransferKind::DeviceToHost);
        QVERIFY(!intel.mayBeOfNvidia());
    }

    /// The figures come from a Python script over the same file.
    void readsJax() {
        const auto run = namedRun("jax.trace.json.gz");
        QCOMPARE(run->profile().launches.size(), 450U);
        QCOMPARE(run->durationNs(), 7'780'870);
        QCOMPARE(run->stepIndex().names.size(), 3U);
    }

    void readsRocprof() {
        const auto profile = loadProfile(dataFile("text/rocprof-kernel-trace.csv")).value();
        QCOMPARE(profile.launches.durationNs, std::vector<double>({48'001, 100'003, 7'000}));
        QCOMPARE(profile.configs.at(0).grid, Dim3({16, 512, 1}));
        const auto other = loadProfileFromBytes("Name,Calls,TotalDurationNs,AverageNs\nk,1,5,5\n");
        QVERIFY(text::holds(other.error().advice, "--kernel-trace"));
    }

    void theHostSideSurvivesARafterFile() {
        const auto& before = namedRun("healthy.json.zst")->profile();
        const auto after = loadProfileFromBytes(toRafterFile(before).value()).value();
        QVERIFY(!before.timeline.slices.parent.empty());
        QCOMPARE(after.launches.call, before.launches.call);
        QCOMPARE(after.timeline.slices.parent, before.timeline.slices.parent);
        QCOMPARE(after.timeline.slices.link, before.timeline.slices.link);
        QCOMPARE(after.timeline.slices.endNs, before.timeline.slices.endNs);
    }
};

QTEST_APPLESS_MAIN(TraceAttributionTest)
#include "TraceAttributionTest.moc"
