#include "model/export/SummaryCsv.h"

#include "model/analysis/Filter.h"
#include "model/analysis/Summary.h"
#include "model/profile/ProfileBuilder.h"
#include "model/profile/metrics/Catalogue.h"
#include "tests/support/ProfileDigest.h"
#include "tests/support/TestFiles.h"

#include <QTest>

using namespace rafter;

namespace {

Grouping groupAll(const Run& run, GroupBy by) {
    return groupEntries(run, allEntries(run), by);
}

Run reopened(const Run& run, GroupBy by) {
    return {loadProfileFromBytes(toSummaryCsv(run, groupAll(run, by))).value(), "again"};
}

/// Totals are stored for the mean launch, which may cost the last digit.
bool same(std::optional<double> first, std::optional<double> second) {
    return first && second ? std::abs(*first - *second) <= 1e-12 * std::abs(*first)
                           : first == second;
}

/// 1.5 ms at 2 TB/s, and 20.48 µs at 100 GB/s, as a script writes them that ignores ncu's units.
constexpr std::string_view droppedUnits =
    "kernel_name,gpu_time_duration_ns,dram_gbps_mean,dram_read_gb_total,dram_write_gb_total\n"
    "copy,1500.0,2e-09,1.5e-06,1.5e-06\n"
    "small,20.48,1e-10,2.048e-09,0.0\n";

} // namespace

class SummaryCsvTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheSharedColumns() {
        const Run run(loadProfile(test::dataFile("text/summary.csv")).value(), "shared");
        QCOMPARE(
            test::digestOf(run.profile()),
            "scale(float *, int) x? 4000; void reduce<float, 256>(const T1 *, T1 *) x? 1234560");
        const auto& metrics = run.metrics(0);
        QCOMPARE(metrics[Metric::OccupancyPct], 81.5);
        QCOMPARE(metrics[Metric::DramBytesPerS], 217.43e9);
        QCOMPARE(metrics[Metric::DramReadBytes], 268'435'456.0);
        QCOMPARE(metrics[stallMetric(*findStall("branch_resolving"))], 0.25);
        QCOMPARE(metrics[stallMetric(*findStall("imc_miss"))], 0.5);
        QVERIFY(!metrics[stallMetric(*findStall("barrier"))]);
    }

    void takesOnlyHardwareAndVersionsFromTheMetadata() {
        test::writeScratch("shared/run.csv", test::readFile(test::dataFile("text/summary.csv")));
        test::writeScratch(
            "shared/METADATA.json",
            "{\"host\": \"n1\", \"hardware\": \"NVIDIA H100\", \"cuda_version\": \"13.0\"}");
        const auto profile = loadProfile(test::scratchPath("shared")).value();
        QCOMPARE(profile.devices[0].name, "NVIDIA H100");
        QCOMPARE(profile.capture.setting("cuda_version"), "13.0");
        QCOMPARE(profile.capture.setting("host"), "");

        test::writeScratch("shared/METADATA.json", "{\"hardware\": \"NVI");
        QVERIFY(loadProfile(test::scratchPath("shared"))->hasWarning("unreadable_metadata"));
    }

    void repairsDroppedUnits() {
        const Run run(loadProfileFromBytes(droppedUnits).value(), "repaired");
        QCOMPARE(test::digestOf(run.profile()), "copy x? 1500000; small x? 20480 !suspect_units");
        QVERIFY(same(run.metrics(0)[Metric::DramBytesPerS], 2e12));
        QVERIFY(same(run.metrics(0)[Metric::DramWriteBytes], 1.5e9));
        QCOMPARE(run.profile().capture.setting("units"), "inferred");
        QCOMPARE(reopened(run, GroupBy::Kernel).profile().capture.setting("units"), "inferred");
    }

    void repairsOtherDroppedUnits() {
        // The second kernel again, printed in ms, GB/s and kB.
        const Run run(loadProfileFromBytes("kernel_name,gpu_time_duration_ns,dram_gbps_mean,dram_"
                                           "read_gb_total,dram_write_gb_total\n"
                                           "small,0.020480,1e-07,2.048e-06,0.0\n")
                          .value(),
                      "repaired");
        QCOMPARE(run.durationNs(), 20'480.0);
        QVERIFY(same(run.metrics(0)[Metric::DramBytesPerS], 1e11));
        QVERIFY(same(run.metrics(0)[Metric::DramReadBytes], 2.048e6));
    }

    void theRepairCanBeTurnedOff() {
        const auto profile = loadProfileFromBytes(droppedUnits, {.repairUnits = false});
        QCOMPARE(test::digestOf(profile), "copy x? 1500; small x? 20.48 !suspect_units");
        QCOMPARE(profile->capture.setting("units"), "");
    }

    void aKernelThatReallyIdlesIsNotRepaired() {
        QCOMPARE(test::digestOf(loadProfileFromBytes("kernel_name,gpu_time_duration_ns,dram_gbps_"
                                                     "mean,dram_read_gb_total,dram_write_gb_total\n"
                                                     "spin,1000000000,2.56e-07,2.56e-07,0.0\n")),
                 "spin x? 1000000000");
    }

    void writesTheSharedColumnsFirst() {
        const Run run(loadProfile(test::dataFile("text/summary.csv")).value(), "shared");
        const auto csv =
            QString::fromStdString(toSummaryCsv(run, groupAll(run, GroupBy::Kernel), 1));
        QVERIFY(csv.startsWith(
            "kernel_name,gpu_time_duration_ns,time_ms,tensor_core_active_pct_mean,occupancy_pct_"
            "mean,dram_gbps_mean,"
            "dram_read_gb_total,dram_write_gb_total,l2_throughput_pct_mean,stall_barrier_ratio,"));
        QVERIFY(csv.contains(",stall_wait_ratio,time_share_pct,"));
        QVERIFY(csv.contains(",1234560,1.23456,0,81.5,217.43,0.268435456,0,40.5,,0.25,"));
        QCOMPARE(csv.count("_ratio"), 19);
        QCOMPARE(csv.count('\n'), 2);
    }

    void exportThenImportChangesNothing_data() {
        QTest::addColumn<QString>("sample");
        for (const auto* name : {"kernels-before.ncu-repz", "unet3d.ncu-repz",
                                 "transformer-train.sqlite", "unet3d.pt.trace.json.gz"}) {
            QTest::newRow(name) << name;
        }
    }

    void exportThenImportChangesNothing() {
        QFETCH(const QString, sample);
        const Run run(loadProfile(test::sampleFile(sample.toStdString())).value(), "first");
        for (const auto by : {GroupBy::Kernel, GroupBy::Config, GroupBy::Launch}) {
            const auto again = reopened(run, by);
            QVERIFY(again.profile().warnings.empty());
            QCOMPARE(again.deviceLabel(), run.deviceLabel());
            const auto groups = groupAll(run, by);
            QCOMPARE(again.profile().launches.size(), groups.groups.size());
            for (std::uint32_t group = 0; group < groups.groups.size(); ++group) {
                const auto before = summarise(run, groups, group);
                const auto after = summarise(again, std::array{group});
                QCOMPARE(after.name, before.name);
                QCOMPARE(after.launches, before.launches);
                QCOMPARE(after.durationNs, before.durationNs);
                QCOMPARE(after.bound, before.bound);
                QVERIFY(same(after.duration.medianNs, before.duration.medianNs));
                for (const auto& entry : catalogue()) {
                    QVERIFY2(same(before.metrics[entry.metric], after.metrics[entry.metric]),
                             entry.id.c_str());
                }
            }
        }
    }

    void nestedRangesCountOnceWhenReadBack() {
        const Run run(loadProfile(test::sampleFile("transformer-train.sqlite")).value(), "train");
        QCOMPARE(reopened(run, GroupBy::Range).durationNs(), 45'284'886.0);
    }

    void aNameStaysTextAndComesBack_data() {
        QTest::addColumn<QString>("name");
        for (const auto* name :
             {"=cmd()", "+1", "-x", "@sum", "'=a", "a|b", "<b>", "k<\"a\", 1>;", "#k", "Total"}) {
            QTest::newRow(name) << name;
        }
    }

    void aNameStaysTextAndComesBack() {
        QFETCH(const QString, name);
        ProfileBuilder builder;
        builder.profile().launches.append(
            {.kernel = builder.kernel(name.toStdString()), .durationNs = 1234.567});
        const Run run(std::move(builder).finish(), "named");
        const auto csv = toSummaryCsv(run, groupAll(run, GroupBy::Kernel));
        const auto first = csv[csv.find_first_not_of('"', csv.find('\n') + 1)];
        QVERIFY(std::string_view("=+-@").find(first) == std::string_view::npos);
        QCOMPARE(test::digestOf(loadProfileFromBytes(csv)), name.toStdString() + " x1 1234.567");
    }
};

QTEST_APPLESS_MAIN(SummaryCsvTest)
#include "SummaryCsvTest.moc"
