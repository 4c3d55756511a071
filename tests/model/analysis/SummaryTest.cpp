#include "model/analysis/Summary.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Filter.h"
#include "model/analysis/JoinCounters.h"
#include "model/analysis/Overview.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/ShellCommands.h"
#include "model/profile/ProfileBuilder.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <random>

using namespace rafter;
using namespace rafter::test;

namespace {

Summary summaryOf(const RunPtr& run, std::string_view prefix = {}) {
    return summarise(*run, entriesOf(*run, prefix));
}

RunPtr randomRun(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<MadeLaunch> launches(1 + random() % 300);
    for (auto& launch : launches) {
        launch = {.kernel = "k" + std::to_string(random() % 12) + (random() % 2 ? "_gemm" : ""),
                  .durationNs = static_cast<double>(1 + random() % 100'000),
                  .blocks = static_cast<std::uint32_t>(1 + random() % 4),
                  .range = std::string(random() % 3, 'r')};
    }
    return madeRun(launches);
}

} // namespace

class SummaryTest : public QObject {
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

    void overridesReplaceTheRoofs() {
        const auto run = namedRun("kernels-before.ncu-repz");
        const auto point = rooflinePoint(summaryOf(run, "stream_triad").metrics,
                                         run->profile().devices[0], MemoryLevel::Dram, {6.06e12});
        QCOMPARE(point.memory->source, RoofSource::User);
        QVERIFY(isNear(point.pctOfRoof, 50, 0.01));
    }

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

    void launchesAggregateByTheirRules() {
        const auto launch = [](double durationNs, double dram, double occupancy, double cycles,
                               double bytes, double fmas) {
            return MadeLaunch{"k",
                              durationNs,
                              {{"dram_pct", dram},
                               {"occupancy_pct", occupancy},
                               {"active_cycles", cycles},
                               {"dram__bytes.sum", bytes},
                               {"smsp__sass_thread_inst_executed_op_fadd_pred_on.sum", 0},
                               {"smsp__sass_thread_inst_executed_op_fmul_pred_on.sum", 0},
                               {"smsp__sass_thread_inst_executed_op_ffma_pred_on.sum", fmas}}};
        };
        const auto summary = summaryOf(madeRun({launch(1000, 10, 20, 300, 1000, 50'000),
                                                launch(9000, 50, 60, 100, 99'000, 49'000),
                                                {"k", 2000}}));
        QVERIFY(isNear(summary.durationNs, 12'000));
        QVERIFY(isNear(summary.duration.medianNs, 2000));
        QVERIFY(isNear(summary.metrics[Metric::DramPct], (10 * 1000 + 50 * 9000) / 10'000.0));
        QVERIFY(isNear(summary.metrics[Metric::OccupancyPct], (20 * 300 + 60 * 100) / 400.0));
        QVERIFY(isNear(summary.metrics[Metric::FlopPerDramByte], 1.98));
        QVERIFY(!summary.metrics[Metric::ComputePct]);
    }

    void mixedKernelsGetThePrevailingBound() {
        const auto run = madeRun({{"a", 60, {{"compute_pct", 90}, {"memory_pct", 5}}},
                                  {"b", 50, {{"compute_pct", 5}, {"memory_pct", 90}}}});
        QCOMPARE(summarise(*run, allEntries(*run)).bound, Bound::Compute);
    }

    void gpuModelsStayApart() {
        auto profile = madeProfile({{"k"}, {"k"}, {"k"}});
        profile.devices = {hopper(), {"NVIDIA T4"}, hopper()};
        profile.launches.device = {0, 1, 2};
        const Run run(std::move(profile), "three");
        const auto grouping = groupEntries(run, allEntries(run), GroupBy::Kernel);
        QCOMPARE(grouping.groups.size(), 2U);
        QCOMPARE(grouping.entries(0).size(), 2U);
    }

    void groupsAddUpToTheRun() {
        std::vector runs{namedRun("transformer-train.sqlite"), namedRun("unet3d.pt.trace.json.gz")};
        for (unsigned seed = 1; seed <= 20; ++seed) {
            runs.push_back(randomRun(seed));
        }
        for (const auto& run : runs) {
            for (const auto by : {GroupBy::Kernel, GroupBy::Config, GroupBy::Launch,
                                  GroupBy::Category, GroupBy::Range, GroupBy::Operator}) {
                const auto grouping = groupEntries(*run, allEntries(*run), by);
                double durationNs = 0;
                std::size_t launches = 0;
                for (const auto& group : grouping.groups) {
                    durationNs += group.parent == none ? group.durationNs : 0;
                    launches += group.parent == none ? grouping.entries(group).size() : 0;
                }
                QVERIFY(isNear(durationNs, *run->durationNs()));
                QCOMPARE(launches, run->profile().launches.size());
            }
        }
    }

    void filtersSelect() {
        const auto run = namedRun("transformer-train.sqlite");
        QCOMPARE(selectEntries(*run, {.range = "backward"})->size(), 411U);
        QCOMPARE(*selectEntries(*run, {.range = "attention"}),
                 *selectEntries(*run, {.range = "forward/attention"}));
        QCOMPARE(selectEntries(*run, {.kernelRegex = "^softmax_warp_f"})->size(), 12U);
        QVERIFY(!selectEntries(*run, {.range = "ward"}));
        QVERIFY(!selectEntries(*run, {.kernelRegex = "("}));
    }

    void overlappingWorkIsBusyOnce() {
        const auto activity = activityOf(madeProfile({{.durationNs = 1000, .startNs = 0},
                                                      {.durationNs = 1000, .startNs = 500},
                                                      {.durationNs = 500, .startNs = 3500}}));
        QVERIFY(isNear(activity->busyNs, 2000));
        QVERIFY(isNear(activity->idleNs(), 2000));
        QVERIFY(!activityOf(namedRun("unet3d.ncu-repz")->profile()));
    }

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
        QVERIFY(!joinCounters(madeProfile({{}}), counters)->hasWarning("different_gpus"));
    }

    void commandsQuoteNames() {
        const auto run = madeRun({{"other"}, {"k<1>()"}, {"k<2>()"}, {"a;rm $x'"}});
        QVERIFY(ncuSourceCommand(*run, 2).find("--kernel-name k --launch-skip 1 ") !=
                std::string::npos);
        QCOMPARE(ncuSourceCommand(*run, 3).find_first_of(";$"), std::string::npos);
        QVERIFY(ncuSourceCommand(*madeRun({{"a"}, {"<b>"}}), 1).find("yes --launch-skip 1 ") !=
                std::string::npos);
        QCOMPARE(shellQuote("it's"), "'it'\\''s'");
        QCOMPARE(shellQuote("--lr=1e-3"), "--lr=1e-3");
        QCOMPARE(shellQuote("=ls"), "'=ls'");
    }
};

QTEST_APPLESS_MAIN(SummaryTest)
#include "SummaryTest.moc"
