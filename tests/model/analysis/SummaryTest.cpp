#include "model/analysis/Summary.h"

#include "model/analysis/Filter.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <random>

using namespace rafter;
using namespace rafter::test;

namespace {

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

    void joinedPatternsKeepTheirOwnMeanings() {
        const auto run = madeRun({{.kernel = "Flush"},
                                  {.kernel = "GEMM"},
                                  {.kernel = "copy"},
                                  {.kernel = "scale<float*>"},
                                  {.kernel = "flush"}});
        const std::vector<std::string> patterns{"Flush", "gemm", "scale<float*>"};
        QCOMPARE(selectEntries(*run, {.excludeRegex = anyOfPatterns(patterns)}).value(),
                 (std::vector<std::uint32_t>{2, 4}));
    }

    void overlappingWorkIsBusyOnce() {
        const auto run = madeRun({{.durationNs = 1000, .startNs = 0},
                                  {.durationNs = 1000, .startNs = 500},
                                  {.durationNs = 500, .startNs = 3500}});
        QVERIFY(isNear(run->activity()->busyNs, 2000));
        QVERIFY(isNear(run->activity()->idleNs(), 2000));
        QVERIFY(!namedRun("unet3d.ncu-repz")->activity());
    }
};

QTEST_APPLESS_MAIN(SummaryTest)
#include "SummaryTest.moc"
