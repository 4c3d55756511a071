#include "model/analysis/compare/Comparison.h"

#include "model/base/Ascii.h"
#include "model/profile/names/KernelName.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <random>

using namespace rafter;
using namespace rafter::test;

using Launches = std::vector<MadeLaunch>;
Q_DECLARE_METATYPE(Launches)

namespace {

Comparison compareFiles(std::string_view base, std::string_view other) {
    return compareRuns(namedRun(base), namedRun(other)).value();
}

Comparison compareMade(const Launches& base, const Launches& other,
                       const CompareOptions& options = {}) {
    return compareRuns(madeRun(base), madeRun(other), options).value();
}

const ComparisonRow& rowOf(const Comparison& comparison, std::string_view prefix) {
    const auto row =
        std::ranges::find_if(comparison.rows, [prefix](const ComparisonRow& candidate) {
            return candidate.shortName.starts_with(prefix);
        });
    return comparison.rows.at(static_cast<std::size_t>(row - comparison.rows.begin()));
}

const Shift& shiftOf(const Comparison& comparison, std::string_view name) {
    const auto shift = std::ranges::find(comparison.categories, name, &Shift::name);
    return comparison.categories.at(
        static_cast<std::size_t>(shift - comparison.categories.begin()));
}

std::ptrdiff_t count(const Comparison& comparison, Status status) {
    return std::ranges::count(comparison.rows, status, &ComparisonRow::status);
}

bool warns(const Comparison& comparison, std::string_view id) {
    return std::ranges::count(comparison.warnings, id, &Warning::id) == 1;
}

Launches timed(std::initializer_list<double> durationsUs, std::uint32_t blocks = 13'200,
               const std::string& range = {}) {
    Launches launches;
    for (const double durationUs : durationsUs) {
        launches.push_back({.durationNs = 1000 * durationUs, .blocks = blocks, .range = range});
    }
    return launches;
}

/// A run of one entry that stands for many launches.
RunPtr summed(const MadeLaunch& total, const LaunchSum& sum = {}) {
    auto profile = madeProfile({total});
    profile.sums.push_back(sum);
    profile.launches.sum[0] = 0;
    return std::make_shared<const Run>(std::move(profile), "sums");
}

Launches operator+(Launches first, const Launches& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void plantedFixesAreExplainedByTheirCounters() {
        const auto comparison = compareFiles("planted-before.rafter", "planted-after.rafter");
        QCOMPARE(count(comparison, Status::Faster), 10);
        QCOMPARE(count(comparison, Status::Same), 3);
        QVERIFY(comparison.warnings.empty());
        QCOMPARE(rowOf(comparison, "manyValues").cause, "spills");
        QCOMPARE(rowOf(comparison, "longBlocks").why,
                 "Fixed: Thin last wave. Waves 1.06 → 1.00; Grid size 140 → 132.");
    }

    void tunedResampleFillsTheGpu() {
        const auto comparison =
            compareFiles("workload-resample-naive.rafter", "workload-resample-tuned.rafter");
        QCOMPARE(comparison.rows.at(0).status, Status::Faster);
        QCOMPARE(comparison.rows.at(0).cause, "small_grid");
        QVERIFY(comparison.warnings.empty());
    }

    void aThrottledKernelIsNoOtherClock() {
        const auto warnings =
            allWarnings(compareFiles("kernels-before.ncu-repz", "kernels-after.ncu-repz"));
        QCOMPARE(warnings.size(), 1U);
        QVERIFY(warnings[0].message.starts_with("Both runs: The GPU's clocks were not locked"));
    }

    void shortLaunchesSayLittleAboutTheClock() {
        const auto warnsAt = [](double durationNs, std::uint64_t count) {
            const auto at = [=](double hz) {
                return summed({"k", durationNs, {{"sm_clock_hz", hz}}}, {count});
            };
            return warns(compareRuns(at(1.98e9), at(1.75e9)).value(), "different_clocks");
        };
        QVERIFY(warnsAt(100'000, 1));
        QVERIFY(!warnsAt(5000, 1));
        QVERIFY(!warnsAt(100'000, 20));
    }

    void eachFixHasItsCause_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("gather_rows") << "uncoalesced";
        QTest::newRow("transpose_tile") << "bank_conflicts";
        QTest::newRow("resample_kernel") << "small_grid";
        QTest::newRow("voxel_count") << "atomics";
        QTest::newRow("scale_staged") << "low_occupancy";
        QTest::newRow("branchy") << "divergence";
    }
    void eachFixHasItsCause() {
        QFETCH(QString, cause);
        const auto fixed = compareFiles("kernels-before.ncu-repz", "kernels-after.ncu-repz");
        const auto broken = compareFiles("kernels-after.ncu-repz", "kernels-before.ncu-repz");
        for (const auto* comparison : {&fixed, &broken}) {
            const auto& row = rowOf(*comparison, QTest::currentDataTag());
            QCOMPARE(row.status, comparison == &fixed ? Status::Faster : Status::Slower);
            QCOMPARE(row.cause, cause.toStdString());
            QVERIFY(text::holds(row.why, " → "));
            QCOMPARE(count(*comparison, Status::Same), 4);
        }
        QVERIFY(!fixed.hasRegression() && broken.hasRegression(10));
    }

    void aSecondCaptureIsTheSame() {
        const auto again = compareFiles("kernels-before.ncu-repz", "kernels-before-again.ncu-repz");
        QCOMPARE(count(again, Status::Same), 10);
        QVERIFY(!again.hasRegression());
        QVERIFY(again.warnings.empty());
    }

    void differentConditionsWarn() {
        QVERIFY(warns(compareFiles("kernels-before.ncu-repz", "kernels-before-h200.ncu-repz"),
                      "different_gpu"));
        const auto tools = compareFiles("unet3d.ncu-repz", "unet3d.pt.trace.json.gz");
        QVERIFY(warns(tools, "different_tools") && warns(tools, "different_launch_counts"));
        QCOMPARE(count(tools, Status::Added) + count(tools, Status::Removed), 0);
        // It is one program, so no fix lies between the two.
        for (const auto& row : tools.rows) {
            QCOMPARE(row.cause, "");
        }
    }

    void channelsLastRemovesLayoutCopies() {
        const auto comparison =
            compareFiles("unet3d.pt.trace.json.gz", "unet3d-channels-last.pt.trace.json.gz");
        QCOMPARE(rowOf(comparison, "nchwToNhwc").status, Status::Removed);
        QCOMPARE(rowOf(comparison, "nchwToNhwc").cause, "layout_copies");
        QVERIFY(isNear(shiftOf(comparison, "layout").baseSharePct, 24, 0.025));
        QVERIFY(shiftOf(comparison, "layout").otherSharePct < 3);
        QCOMPARE(rowOf(comparison, "Triton kernels").pairedBy, PairedBy::Group);
        QCOMPARE(std::ranges::count_if(comparison.rows, isGeneratedName, &ComparisonRow::name), 0);
    }

    void trainingAddsTheOptimizer() {
        const auto comparison =
            compareFiles("transformer-forward.sqlite.zst", "transformer-train.sqlite");
        QCOMPARE(rowOf(comparison, "multi_tensor").status, Status::Added);
        QVERIFY(!shiftOf(comparison, "optimizer").baseNs);
        QVERIFY(shiftOf(comparison, "matmul").baseSharePct >
                shiftOf(comparison, "matmul").otherSharePct);
        QCOMPARE(count(comparison, Status::Slower), 0);
    }

    void statuses_data() {
        QTest::addColumn<Launches>("base");
        QTest::addColumn<Launches>("other");
        QTest::addColumn<QString>("status");
        QTest::newRow("under the threshold") << timed({100}) << timed({104}) << "same";
        QTest::newRow("over the threshold") << timed({100}) << timed({112}) << "slower";
        QTest::newRow("a short kernel drifts") << timed({4}) << timed({4.52}) << "same";
        QTest::newRow("a short kernel doubles") << timed({4}) << timed({8}) << "slower";
        QTest::newRow("within the spread")
            << timed({50, 150, 100, 70}) << timed({160, 60, 80, 120}) << "same";
        QTest::newRow("every launch of a wide spread")
            << timed({50, 150, 100, 70}) << timed({70, 195, 130, 100}) << "slower";
        QTest::newRow("a mix of sizes, each slower")
            << timed({10, 10, 10, 1000}) << timed({13, 13, 13, 1300}) << "slower";
        QTest::newRow("one launch far slower")
            << timed({10, 10, 10, 10, 10}) << timed({10, 10, 1000, 10, 10}) << "same";
        QTest::newRow("more launches") << timed({100}) << timed({100, 100, 100}) << "same";
        QTest::newRow("another mix") << timed({10, 10, 10}, 1) + timed({900}, 2)
                                     << timed({10}, 1) + timed({900, 900, 900}, 2) << "same";
        QTest::newRow("a new size") << timed({10}, 1) << timed({10}, 1) + timed({900}, 2) << "same";
        QTest::newRow("the same grid in a new range")
            << timed({100, 100}, 1, "forward")
            << timed({100, 100}, 1, "forward") +
                   timed({400, 400, 400, 400, 400, 400}, 1, "backward")
            << "same";
        QTest::newRow("a new grid beside a kept one")
            << timed({10}, 1) + timed({900}, 2) << timed({10}, 1) + timed({100}, 64) << "faster";
    }
    void statuses() {
        QFETCH(Launches, base);
        QFETCH(Launches, other);
        QFETCH(QString, status);
        QCOMPARE(std::string(statusId(compareMade(base, other).rows.at(0).status)),
                 status.toStdString());
    }

    void theTotalIsJudgedToo() {
        QVERIFY(compareMade({{"a"}}, {{"a"}, {"b", 30'000}}).hasRegression(10));
        QVERIFY(!compareMade({{"a"}}, {{"a"}, {"b", 8000}}).hasRegression(10));
        QVERIFY(compareMade({{"a"}}, {{"a"}, {"a"}}).hasRegression(10));
        QVERIFY(
            !compareMade({{"a", 3000}, {"b", 4000}}, {{"a", 3390}, {"b", 4520}}).hasRegression());
        QVERIFY(compareMade({{"a", 1e6}, {"b", 5e4}}, {{"a", 5e5}, {"b", 9e4}}).hasRegression(10));
    }

    void namesPair() {
        const auto spelled =
            compareMade({{"void ns::k<(bool)0>(T1)"}}, {{"void k<false>(float*)"}});
        QCOMPARE(spelled.rows.at(0).pairedBy, PairedBy::NormalisedName);
        QVERIFY(!compareMade({{"k<1>()"}, {"k<2>()"}}, {{"k"}}).hasPairs());
        QVERIFY(!compareMade({{"old"}}, {{"new"}}).hasPairs());
        const auto told = compareMade({{"old"}}, {{"new", 50'000}}, {.pairs = {{"old", "new"}}});
        QCOMPARE(told.rows.at(0).status, Status::Faster);
        QVERIFY(!compareRuns(madeRun({{"old"}}), madeRun({{"new"}}), {.pairs = {{"old", "typo"}}}));
    }

    void aFilterMayHideKernelsPairedByHand() {
        CompareOptions options{.pairs = {{"old", "new"}}};
        options.filter.kernelRegex = "kept";
        const auto comparison = compareMade({{"old"}, {"kept"}}, {{"new"}, {"kept"}}, options);
        QCOMPARE(comparison.rows.size(), 1U);
        QCOMPARE(comparison.rows[0].name, "kept");
    }

    void lackingCountersAreNoFix() {
        const MadeLaunch measured{
            .counters = {{"compute_pct", 90}, {"threads_per_instruction", 4}}};
        const auto comparison = compareMade({measured}, timed({50}));
        QCOMPARE(comparison.rows.at(0).status, Status::Faster);
        QCOMPARE(comparison.rows.at(0).cause, "");
    }

    void uncountedLaunchesCompareByTotal() {
        const auto comparison =
            compareRuns(madeRun(timed({100, 100})), summed({.durationNs = 300'000})).value();
        QVERIFY(isNear(comparison.rows.at(0).changePct, 50));
        QVERIFY(warns(comparison, "uncounted_launches"));
    }

    void uncountedLaunchesAreNotFewer() {
        const MadeLaunch copy{"cudnn::nhwcToNchwKernel<float>()"};
        const auto comparison =
            compareRuns(madeRun({copy, copy}), summed({copy.kernel, 50'000})).value();
        QCOMPARE(comparison.rows.at(0).status, Status::Faster);
        QCOMPARE(comparison.rows.at(0).cause, "");
    }

    void anUntimedCategoryHasNoShift() {
        const auto comparison = compareMade({{"a"}, {"my_gemm"}}, {{"a"}, {"my_gemm", missing}});
        QCOMPARE(comparison.categories.size(), 1U);
        QCOMPARE(comparison.categories[0].name, "other");
    }

    void aMixOfSizesHidesNoRegressionOfASum() {
        const auto scaled = [](double factor) {
            return summed({.durationNs = factor * 36e5}, {.count = 36, .stddevNs = factor * 9e4});
        };
        QVERIFY(compareRuns(scaled(1), scaled(1.3)).value().hasRegression(10));
        QVERIFY(!compareRuns(scaled(1), scaled(1.11)).value().hasRegression(10));
    }

    void nothingToCompareIsAnError() {
        QVERIFY(!compareRuns(madeRun({{}}), madeRun({})));
        QVERIFY(!compareRuns(madeRun({{.durationNs = missing}}), madeRun({{}})));
        QVERIFY(!compareRuns(madeRun({{}}), madeRun({{}}), {.filter = {.kernelRegex = "absent"}}));
    }

    void aRunEqualsItself() {
        std::vector runs{namedRun("unet3d.ncu-repz"), namedRun("unet3d.pt.trace.json.gz"),
                         namedRun("transformer-train.sqlite")};
        constexpr std::array names{
            "k<1>()",          "k<2>()", "k", "triton_poi_fused_add_1", "triton_poi_fused_add_2",
            "long_name<int, …"};
        for (unsigned seed = 1; seed <= 30; ++seed) {
            std::mt19937 random(seed);
            Launches launches(1 + random() % 50);
            for (auto& launch : launches) {
                launch = {.kernel = names[random() % names.size()],
                          .durationNs = static_cast<double>(1 + random() % 100'000),
                          .blocks = static_cast<std::uint32_t>(1 + random() % 3)};
            }
            runs.push_back(madeRun(launches));
        }
        for (const auto& run : runs) {
            const auto comparison = compareRuns(run, run, {.thresholdPct = 0}).value();
            QCOMPARE(count(comparison, Status::Same), std::ssize(run->profile().kernels));
            QCOMPARE(comparison.status, Status::Same);
            QVERIFY(comparison.warnings.empty());
        }
    }
};

QTEST_APPLESS_MAIN(ComparisonTest)
#include "ComparisonTest.moc"
