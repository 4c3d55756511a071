#include "model/analysis/Subset.h"
#include "model/analysis/compare/Trend.h"
#include "model/export/Anonymize.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

/// A run as a shared summary CSV gives it: totals, with no counts.
RunPtr totalsOf(const std::string& name, double work, bool withFlush) {
    std::string csv = "kernel_name,gpu_time_duration_ns,dram_read_gb_total,dram_write_gb_"
                      "total\nsetup,50000,0.01,0.01\n";
    for (int kernel = 1; kernel <= 4; ++kernel) {
        csv += QString("k%1,%2,%3,%3\n")
                   .arg(kernel)
                   .arg(1e6 * kernel * work, 0, 'f')
                   .arg(kernel * work)
                   .toStdString();
    }
    return openRun(writeScratch(name, csv + (withFlush ? "FillFunctor<int>,90000000,1,90\n" : "")));
}

} // namespace

class SeveralRunsTest : public QObject {
    Q_OBJECT

private slots:
    void suggestsEachRenamedKernel() {
        const auto before = namedRun("everyday-before.ncu-repz");
        const auto after = namedRun("everyday-after.ncu-repz");
        const auto pairs = compareRuns(before, after)->suggestedPairs;
        QCOMPARE(pairs.size(), 7U);
        QCOMPARE(std::ranges::count(pairs, KernelPairs::value_type("block_sums", "warp_sums")), 1);
        const auto accepted = compareRuns(before, after, {.acceptsSuggestedPairs = true}).value();
        QCOMPARE(accepted.rows.size(), 8U);
        QVERIFY(std::ranges::all_of(
            accepted.rows, [](const ComparisonRow& row) { return row.why.starts_with("Fixed:"); }));
    }

    void suggestsNothingForStrangers() {
        const auto base = madeRun({{"blur"}, {"sort_keys"}});
        const auto other = madeRun({{"solve"}, {"scatter_rows"}});
        QVERIFY(compareRuns(base, other).value().suggestedPairs.empty());
    }

    void separatelyAnonymisedRunsDoNotPair() {
        const auto base = madeRun({{"a", 1e5}, {"b", 1e6}});
        const auto other = madeRun({{"b", 1e6}, {"a", 1e5}});
        QVERIFY(!compareRuns(anonymize(*base), anonymize(*other)).value().hasPairs());
    }

    void moreWorkIsNoSlowerKernelAndAFlushNoGain() {
        const auto comparison =
            compareRuns(totalsOf("a.csv", 1, true), totalsOf("b.csv", 1.15, false)).value();
        QVERIFY(isNear(comparison.workRatio->value, 1.15));
        QCOMPARE(std::ranges::count(comparison.rows, Status::Same, &ComparisonRow::status), 5);
        QVERIFY(isNear(comparison.fair.changePct(), 15, 0.01));
        const auto words = QString::fromStdString(describeComparison(comparison));
        QVERIFY(words.startsWith("Without the benchmark's cache flush") &&
                words.contains("estimate"));
    }

    void aTrendMarksTheRunWhereAKernelChanged() {
        std::vector<RunPtr> runs;
        for (const double durationNs : {100e3, 101e3, 150e3, 149e3}) {
            runs.push_back(
                condensed(*madeRun({{"steady"}, {"moved", durationNs}, {"moved", durationNs}})));
        }
        const auto trend = trendOf(runs, 1).value();
        QCOMPARE(trend.rows.at(0).changedAt, 2U);
        QVERIFY(isNear(trend.rows.at(0).cells.at(3).changePct, 100 * (149.0 / 101 - 1)));
        QVERIFY(!trend.rows.at(1).changedAt);
    }

    void aCondensedRunComparesAsItsOriginal() {
        for (const auto* name : {"unet3d.ncu-repz", "unet3d.pt.trace.json.gz"}) {
            const auto run = namedRun(name);
            const auto small = condensed(*run);
            QVERIFY(small->profile().launches.size() < run->profile().launches.size());
            QVERIFY(compareRuns(run, small)->isWithinNoise());
        }
    }
};

QTEST_APPLESS_MAIN(SeveralRunsTest)
#include "SeveralRunsTest.moc"
