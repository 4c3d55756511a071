#include "model/analysis/compare/Comparison.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <map>
#include <random>

using namespace rafter;
using namespace rafter::test;

namespace {

constexpr double gatePct = 10;

Comparison compareCase(const std::string& name, const std::string& suffix) {
    return compareRuns(openRun(dataFile("gate/" + name + "-a" + suffix)),
                       openRun(dataFile("gate/" + name + "-b" + suffix)))
        .value();
}

/// The real durations of each kernel that repeats one piece of work at least 16 times.
std::vector<std::vector<double>> realLaunches() {
    std::vector<std::vector<double>> kernels;
    for (const auto& run :
         {namedRun("transformer-train.sqlite"), openRun(dataFile("training/healthy.json.zst")),
          openRun(dataFile("training/tiny_batch.json.zst"))}) {
        const auto& launches = run->profile().launches;
        const auto& shapes = run->operators().shapeOfLaunch;
        std::map<std::array<std::uint32_t, 4>, std::vector<double>> alike;
        for (std::size_t entry = 0; entry < launches.size(); ++entry) {
            alike[{launches.kernel[entry], launches.config[entry],
                   launches.range[entry] * (shapes.empty() ? 1 : 0),
                   shapes.empty() ? 0 : shapes[entry]}]
                .push_back(launches.durationNs[entry]);
        }
        for (const auto& [key, durationsNs] : alike) {
            if (durationsNs.size() >= 16) {
                kernels.push_back(durationsNs);
            }
        }
    }
    return kernels;
}

RunPtr stepsOf(int steps, double periodUs) {
    MadeTrace trace;
    for (int step = 0; step < steps; ++step) {
        trace.range("ProfilerStep#" + std::to_string(step), periodUs * step, 100)
            .kernel("a", periodUs * step + 1, periodUs * step + 5, 500);
    }
    return trace.run();
}

} // namespace

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void judgesTheKnownCases() {
        QVERIFY(compareCase("spread", ".csv").hasRegression(gatePct));
        QVERIFY(compareCase("cutname", ".csv").hasRegression(gatePct));
        QVERIFY(compareCase("tiny", ".json").hasRegression(gatePct));
        QVERIFY(!compareCase("outlier", ".json").hasRegression(gatePct));
        QVERIFY(!compareCase("copy", ".json").hasRegression(gatePct));
        QVERIFY(compareCase("copy", ".json").hasWallRegression(gatePct));
    }

    void aSlowFirstLaunchHidesNoDoubling() {
        std::vector<MadeLaunch> base(8, {"a", 100'000});
        base[0].durationNs = 2'000'000;
        const auto comparison =
            compareRuns(madeRun(base), madeRun(std::vector<MadeLaunch>(8, {"a", 200'000}))).value();
        QVERIFY(isNear(comparison.rows.at(0).changePct, 100));
    }

    void theTotalCatchesRareSlowLaunches() {
        std::vector<MadeLaunch> launches(32, {"a", 100'000});
        const auto base = madeRun(launches);
        launches[9].durationNs = 2'000'000;
        const auto comparison = compareRuns(base, madeRun(launches)).value();
        QCOMPARE(comparison.rows.at(0).status, Status::Same);
        QVERIFY(comparison.hasRegression(gatePct));
    }

    void anIncompleteRunCannotPass() {
        const auto whole = openRun(dataFile("gate/ncu-ok.csv"));
        QVERIFY(!compareRuns(whole, whole)->cannotPass);
        QVERIFY(compareRuns(whole, openRun(dataFile("gate/ncu-crashed.csv")))->cannotPass);
        QVERIFY(compareRuns(madeRun({{"a"}, {"b"}}), madeRun({{"a"}, {"b", missing}}))->cannotPass);
    }

    void moreStepsAreNoRegressionButLongerOnesAre() {
        const auto more = compareRuns(stepsOf(3, 600), stepsOf(6, 600)).value();
        QVERIFY(!more.hasRegression(gatePct) && !more.hasWallRegression(gatePct));
        QCOMPARE(more.workRatio->value, 2);
        const auto longer = compareRuns(stepsOf(3, 600), stepsOf(3, 1200)).value();
        QVERIFY(!longer.hasRegression(gatePct) && longer.hasWallRegression(gatePct));
        QVERIFY(isNear(longer.wall->wall.changePct(), 100));
    }

    void errsUnderOneTimeInAHundred() {
        constexpr int trials = 400;
        constexpr int kernelsOfARun = 10;
        const auto kernels = realLaunches();
        QVERIFY(kernels.size() >= 40);
        std::seed_seq seed{2026};
        std::mt19937 random(seed);
        int falseAlarms = 0;
        int misses = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<std::vector<double>> chosen;
            std::ranges::sample(kernels, std::back_inserter(chosen), kernelsOfARun, random);
            const auto slowed = random() % kernelsOfARun;
            const auto draw = [&](double slowDown) {
                std::vector<MadeLaunch> launches;
                for (std::size_t kernel = 0; kernel < chosen.size(); ++kernel) {
                    for (auto count = kernel == slowed ? 20 : 1 + 3 * kernel; count > 0; --count) {
                        launches.push_back({"k" + std::to_string(kernel),
                                            chosen[kernel][random() % chosen[kernel].size()] *
                                                (kernel == slowed ? slowDown : 1)});
                    }
                }
                return madeRun(launches);
            };
            const auto base = draw(1);
            falseAlarms += compareRuns(base, draw(1))->hasRegression(gatePct) ? 1 : 0;
            misses += compareRuns(base, draw(1.2))->hasRegression(gatePct) ? 0 : 1;
        }
        qInfo("%d false alarms and %d misses in %d trials", falseAlarms, misses, trials);
        QVERIFY(100 * falseAlarms < trials && 100 * misses < trials);
    }
};

QTEST_APPLESS_MAIN(GateTest)
#include "GateTest.moc"
