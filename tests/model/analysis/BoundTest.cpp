#include "model/analysis/Filter.h"
#include "model/analysis/Summary.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class BoundTest : public QObject {
    Q_OBJECT

private slots:
    void occupancyEqualsNsightComputes() {
        const auto& profile = namedRun("unet3d.ncu-repz")->profile();
        QCOMPARE(profile.launches.size(), 125U);
        for (std::size_t entry = 0; entry < profile.launches.size(); ++entry) {
            const auto launch = profile.launches[entry];
            const auto ncu = [&](const char* name) {
                return profile.counters.value(launch.counterRow, name).value_or(missing);
            };
            const auto computed =
                computeOccupancy(profile.configs[launch.config], profile.devices[0]);
            QVERIFY(computed);
            QCOMPARE(computed->theoreticalPct, ncu("sm__maximum_warps_per_active_cycle_pct"));
            QCOMPARE(computed->blocksByRegisters, ncu("launch__occupancy_limit_registers"));
            QCOMPARE(computed->blocksBySharedMemory, ncu("launch__occupancy_limit_shared_mem"));
        }
    }

    void bounds_data() {
        QTest::addColumn<double>("compute");
        QTest::addColumn<double>("dram");
        QTest::addColumn<double>("l2");
        QTest::addColumn<int>("blocks");
        QTest::newRow("compute") << 85.0 << 82.0 << 10.0 << 9000;
        QTest::newRow("dram") << 10.0 << 85.0 << 85.0 << 9000;
        QTest::newRow("l2") << 50.0 << 20.0 << 70.0 << 9000;
        QTest::newRow("balanced") << 65.0 << 70.0 << 10.0 << 9000;
        QTest::newRow("latency") << 59.0 << 24.0 << 10.0 << 9000;
        QTest::newRow("small_grid") << 59.0 << 24.0 << 10.0 << 100;
        QTest::newRow("unknown") << missing << 24.0 << 10.0 << 9000;
    }
    void bounds() {
        QFETCH(double, compute);
        QFETCH(double, dram);
        QFETCH(double, l2);
        QFETCH(int, blocks);
        const auto run = madeRun({{.counters = {{"compute_pct", compute},
                                                {"memory_pct", std::max(dram, l2)},
                                                {"dram_pct", dram},
                                                {"l2_pct", l2}},
                                   .blocks = static_cast<std::uint32_t>(blocks)}});
        QCOMPARE(std::string(boundId(summaryOf(run).bound)), QTest::currentDataTag());
    }

    void dramAloneProvesMemoryBusyButNotIdle() {
        for (const auto& [dram, bound] : {std::pair{24.0, Bound::Unknown}, {85.0, Bound::Dram}}) {
            const auto summary =
                summaryOf(madeRun({{"a", 60, {{"compute_pct", 10}, {"dram_pct", dram}}}}));
            QCOMPARE(summary.bound, bound);
            QCOMPARE(summary.metrics.raw(Metric::MemoryPct), dram);
            QVERIFY(summary.metrics.isEstimate(Metric::MemoryPct));
        }
    }

    void mixedKernelsGetThePrevailingBound() {
        const auto run = madeRun({{"a", 60, {{"compute_pct", 90}, {"memory_pct", 5}}},
                                  {"b", 50, {{"compute_pct", 5}, {"memory_pct", 90}}}});
        QCOMPARE(summarise(*run, allEntries(*run)).bound, Bound::Compute);
    }
};

QTEST_APPLESS_MAIN(BoundTest)
#include "BoundTest.moc"
