#include "model/analysis/compare/Comparison.h"
#include "model/base/Numbering.h"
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

/// For each of a kernel's places in a step, its real durations in four steps.
using Places = std::vector<std::vector<double>>;

std::vector<Places> realLaunches() {
    std::vector<Places> kernels;
    for (const std::string name : {"healthy", "tiny_batch", "eager_norm"}) {
        const auto run = namedRun(name + ".json.zst");
        const auto& launches = run->profile().launches;
        std::map<std::uint64_t, Places> byConfig;
        std::map<std::pair<std::uint64_t, std::uint32_t>, std::size_t> seenInStep;
        for (std::size_t entry = 0; entry < launches.size(); ++entry) {
            if (const auto step = run->stepIndex().ofLaunch[entry]; step != none) {
                const auto key = pairKey(launches.kernel[entry], launches.config[entry]);
                const auto place = seenInStep[{key, step}]++;
                auto& places = byConfig[key];
                (place < places.size() ? places[place] : places.emplace_back())
                    .push_back(launches.durationNs[entry]);
            }
        }
        for (const auto& [key, places] : byConfig) {
            kernels.push_back(places);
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
        QVERIFY(isNear(comparison.rows.at(0).changePct, 100, 0.15));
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
        QVERIFY(!compareRuns(whole, whole).value().cannotPass);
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
        constexpr int trials = 1000;
        constexpr int kernelsOfARun = 10;
        const auto kernels = realLaunches();
        QVERIFY(kernels.size() >= 40);
        std::seed_seq seed{2026};
        std::mt19937 random(seed);
        int falseAlarms = 0;
        int misses = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<Places> chosen;
            std::ranges::sample(kernels, std::back_inserter(chosen), kernelsOfARun, random);
            const auto slowed = random() % kernelsOfARun;
            const auto draw = [&](double slowDown) {
                std::vector<MadeLaunch> launches;
                for (std::size_t kernel = 0; kernel < chosen.size(); ++kernel) {
                    for (auto count = kernel == slowed ? 20 : 1 + 3 * kernel; count > 0; --count) {
                        const auto& durationsNs = chosen[kernel][count % chosen[kernel].size()];
                        launches.push_back({"k" + std::to_string(kernel),
                                            durationsNs[random() % durationsNs.size()] *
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
