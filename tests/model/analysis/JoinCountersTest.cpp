#include "model/analysis/JoinCounters.h"

#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/analysis/Summary.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class JoinCountersTest : public QObject {
    Q_OBJECT

private slots:
    void countersJoinATrace() {
        const auto trace = namedRun("unet3d.pt.trace.json.gz");
        const auto report = namedRun("unet3d.ncu-repz");
        const auto joined =
            std::make_shared<const Run>(*joinCounters(trace->profile(), report->profile()), "both");
        const auto top = summaryOf(joined, "implicit_convolve");
        QCOMPARE(top.launches, 5U);
        QCOMPARE(top.durationNs, summaryOf(trace, "implicit_convolve").durationNs);
        QVERIFY(isNear(top.metrics[Metric::ComputePct],
                       *summaryOf(report, "implicit_convolve").metrics[Metric::ComputePct]));
        QVERIFY(overviewOf(*joined, allEntries(*joined)).joinedPct > 95);
        QVERIFY(!joinCounters(trace->profile(), namedRun("kernels-before.ncu-repz")->profile()));
    }

    void joinedCountersAreOfTheGpuThatRanThem() {
        auto counters = madeProfile({{.counters = {{"compute_pct", 90}}}});
        counters.devices = {{"NVIDIA T4"}, hopper()};
        counters.launches.device = {1};
        QVERIFY(!joinCounters(madeProfile({{}}), counters).value().hasWarning("different_gpus"));
        counters.launches.device = {0};
        QVERIFY(joinCounters(madeProfile({{}}), counters).value().hasWarning("different_gpus"));
    }
};

QTEST_APPLESS_MAIN(JoinCountersTest)
#include "JoinCountersTest.moc"
