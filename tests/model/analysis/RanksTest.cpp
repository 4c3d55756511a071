#include "model/analysis/findings/Finding.h"
#include "model/base/Ascii.h"
#include "model/source/RunSource.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <fmt/core.h>

using namespace rafter;
using namespace rafter::test;

namespace {

/// In each of three steps a rank computes for 100 µs, or rank 2 for 400, and then joins an
/// all-reduce of 4 MB that takes 50 µs once all have come. Each rank has its own clock start.
std::filesystem::path writeJob(const std::string& name, int ranks, int worldSize,
                               int stepsOfLast = 3) {
    const auto collective =
        fmt::format("'grid':[8,1,1],'block':[256,1,1],'Collective name':'allreduce','In msg "
                    "nelems':1000000,'dtype':'Float','Group size':{},",
                    worldSize);
    for (int rank = 0; rank < ranks; ++rank) {
        MadeTrace trace(
            fmt::format("'baseTimeNanoseconds':{},'distributedInfo':{{'rank':{},'world_size':{}}},",
                        5'000'000 - 7000 * rank, rank, worldSize));
        for (int step = 0; step < (rank == ranks - 1 ? stepsOfLast : 3); ++step) {
            const double start = 460 * step + 7 * rank;
            const double compute = rank == 2 ? 400 : 100;
            trace.range("ProfilerStep#" + std::to_string(step), start, 400)
                .kernel("layer", start + 1, start + 5, compute);
            trace.kernel("ncclDevKernel_Generic", start + 4, start + 5 + compute, 450 - compute,
                         collective);
        }
        writeScratch(fmt::format("{}/host_{}.json", name, 90 - rank), trace.text());
    }
    return scratchPath(name);
}

RunPtr openJob(const std::filesystem::path& folder) {
    return RunSource{folder}.load("job").value();
}

} // namespace

class RanksTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheStragglerAndItsCause_data() {
        QTest::addColumn<int>("count");
        QTest::newRow("whole") << 4;
        QTest::newRow("thinned") << 20;
    }

    void namesTheStragglerAndItsCause() {
        QFETCH(const int, count);
        const auto run = openJob(writeJob(QTest::currentDataTag(), count, count));
        const auto& ranks = run->ranks();
        QCOMPARE(std::ssize(ranks.all), count);
        QCOMPARE(ranks.all[0].waitNs, 900'000);
        QCOMPARE(ranks.all[0].time.exposedCommunicationNs, 1'050'000);
        QCOMPARE(ranks.straggler->rank, 2U);
        QVERIFY(text::holds(ranks.straggler->cause, "led by layer"));
        QVERIFY(
            isNear(ranks.collectives.at(0).busBytesPerS, 4e6 / 50e-6 * 2 * (count - 1) / count));
        QCOMPARE(run->stepIndex().names.size(), 3U);
        const auto findings = findingsOf(run);
        QCOMPARE(findings.at(0).id, "straggler");
        QCOMPARE(std::ranges::count(findings, "small_grid", &Finding::id), 0);
    }

    void ranksShareOneClock() {
        const auto run = openJob(writeJob("clock", 2, 2));
        const auto second = selectEntries(*run, {.rank = 1}).value();
        QCOMPARE(second.size(), 6U);
        QCOMPARE(run->profile().launches.startNs[second[0]], run->profile().launches.startNs[0]);
        QVERIFY(!selectEntries(*run, {.rank = 2}));
    }

    void namesNoneWithoutAllRanksOrMatchingCollectives() {
        for (const auto& folder : {writeJob("few", 4, 8), writeJob("uneven", 4, 4, 2)}) {
            const auto run = openJob(folder);
            QVERIFY(!run->ranks().straggler);
            QVERIFY(!run->ranks().whyNoStraggler.empty());
            QVERIFY(!run->ranks().collectives.at(0).hasAllMembers);
        }
    }

    void aDamagedFileCostsItsRankAlone() {
        const auto folder = writeJob("damaged", 4, 4);
        writeScratch("damaged/host_89.json", "\x01\x02");
        const auto run = openJob(folder);
        QCOMPARE(run->ranks().all.size(), 3U);
        QVERIFY(run->profile().hasWarning("unreadable_rank"));
        QCOMPARE(RunSource{folder}.files().size(), 4U);
    }
};

QTEST_APPLESS_MAIN(RanksTest)
#include "RanksTest.moc"
