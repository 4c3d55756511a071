#include "model/import/shared/text/Delimited.h"
#include "tests/support/ProfileDigest.h"
#include "tests/support/ProfileFaults.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <random>

using namespace rafter;

namespace {

std::string textOf(const QString& name) {
    return test::readFile(test::dataFile("text/" + name.toStdString()));
}

Profile load(const QString& name) {
    return loadProfileFromBytes(textOf(name)).value();
}

constexpr auto occupancy = "sm__warps_active.avg.pct_of_peak_sustained_active";

struct Locale {
    std::string_view decimal;
    std::string_view group;
};

/// `hundredths` with two decimals, as ncu prints it.
std::string printed(std::uint64_t hundredths, Locale locale) {
    auto whole = std::to_string(hundredths / 100);
    for (auto at = std::ssize(whole) - 3; at > 0; at -= 3) {
        whole.insert(at, locale.group);
    }
    return fmt::format("{}{}{:02}", whole, locale.decimal, hundredths % 100);
}

} // namespace

/// The files in tests/data/text hold one invented run, in every text format.
class TextFormsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormGivesTheRun_data() {
        QTest::addColumn<QString>("format");
        for (const auto* name : {"ncu-raw.csv", "ncu-details.csv", "ncu-window.csv"}) {
            QTest::newRow(name) << "ncu-csv";
        }
        QTest::newRow("ncu-details.txt") << "ncu-text";
        for (const auto* name : {"nsys-kernels.csv", "nsys-kernels.json", "nsys-kernels.html",
                                 "nsys-boxed.txt", "nsys-reports.txt", "nsys-trace.csv"}) {
            QTest::newRow(name) << "nsys-stats";
        }
        QTest::newRow("nvprof-summary.txt") << "nvprof";
        QTest::newRow("nvprof-trace.csv") << "nvprof";
    }

    void everyFormGivesTheRun() {
        QFETCH(const QString, format);
        const auto profile = load(QTest::currentDataTag());
        QCOMPARE(test::digestOf(profile), test::demoRun);
        QCOMPARE(profile.capture.format, format.toStdString());
    }

    void ncuKeepsLaunchFactsAndMetrics_data() {
        QTest::addColumn<QString>("name");
        for (const auto* name : {"ncu-raw.csv", "ncu-details.csv", "ncu-details.txt"}) {
            QTest::newRow(name) << name;
        }
    }

    void ncuKeepsLaunchFactsAndMetrics() {
        QFETCH(const QString, name);
        const auto profile = load(name);
        const auto launch = profile.launches[1];
        QCOMPARE(profile.rangePath(launch.range), "backward");
        QCOMPARE(launch.stream, 7U);
        QCOMPARE(profile.configs[launch.config].grid, (Dim3{2048, 2, 1}));
        QCOMPARE(profile.configs[launch.config].block, (Dim3{256, 1, 1}));
        QCOMPARE(profile.devices[0].computeCapability->text(), "9.0");
        QCOMPARE(profile.counters.value(launch.counterRow, occupancy), 81.5);
        QCOMPARE(profile.counters.value(launch.counterRow, "launch__shared_mem_per_block_static"),
                 1024.0);
    }

    void memoryThroughputIsTwoMetrics() {
        const auto counters = load("ncu-details.csv").counters;
        QCOMPARE(counters.value(0, "dram__bytes.sum.per_second"), 217.43e9);
        QCOMPARE(
            counters.value(0, "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed"),
            12.5);
    }

    void tracesKeepConfigurationsAndCopies() {
        for (const auto& [name, bytes] :
             {std::pair("nsys-trace.csv", 4194000.0), {"nvprof-trace.csv", 4194304.0}}) {
            const auto profile = load(name);
            const auto launch = profile.launches[1];
            QCOMPARE(launch.startNs, 210'000);
            QCOMPARE(profile.configs[launch.config],
                     (LaunchConfig{Dim3{2048, 2, 1}, Dim3{256, 1, 1}, 32, 49152}));
            QCOMPARE(profile.transfers.size(), 1U);
            QCOMPARE(profile.transfers[0].kind, TransferKind::HostToDevice);
            QCOMPARE(profile.transfers[0].bytes, bytes);
        }
    }

    void summariesKeepCallsRangesAndCopies() {
        for (const auto* name : {"nsys-reports.txt", "nvprof-summary.txt"}) {
            const auto profile = load(name);
            QCOMPARE(profile.apiTotals.size(), 1U);
            QCOMPARE(profile.apiTotals[0].calls, 3U);
            QCOMPARE(profile.apiTotals[0].totalNs, 30'000.0);
            QCOMPARE(profile.rangeTotals[0].name, "forward");
            QCOMPARE(profile.rangeTotals[0].instances, 2U);
            QCOMPARE(profile.rangeTotals[0].cpuNs, 90'000.0);
            QCOMPARE(profile.rangeTotals[0].kernelNs, 4'000.0);
            QCOMPARE(profile.transfers.size(), 1U);
            QCOMPARE(profile.transfers[0].durationNs, 160'000.0);
            QCOMPARE(profile.sums[profile.launches.sum[1]].minNs, 1504.0);
        }
        QCOMPARE(load("nsys-reports.txt").transfers[0].bytes, 4.194e6);
    }

    void nvprofMetricsTakeNcuNames() {
        const auto profile = load("nvprof-metrics.txt");
        const auto& counters = profile.counters;
        QCOMPARE(test::digestOf(profile),
                 "scale(float *, int) x2 ?; void reduce<float, 256>(const T1 *, T1 *) x1 ?");
        QCOMPARE(profile.devices[0].name, "Tesla V100");
        QCOMPARE(*counters.value(0, occupancy), 39.0);
        QCOMPARE(counters.value(0, "dram__bytes_read.sum.per_second"), 2.0 * 1024 * 1024 * 1024);
        QCOMPARE(counters.value(0, "warps_launched"), 512.0);
        QCOMPARE(counters.text(0, counters.findColumn("dram_utilization")), "Low (1)");
    }

    void aLargeRawPageKeepsEveryValueInItsPlace() {
        constexpr std::uint32_t size = 700;
        std::string csv = "\"ID\",\"Kernel Name\"";
        for (std::uint32_t metric = 0; metric < size; ++metric) {
            csv += fmt::format(",\"sm__m{}.avg\"", metric);
        }
        for (std::uint32_t launch = 0; launch < size; ++launch) {
            csv += fmt::format("\n\"{}\",\"k\"", launch);
            for (std::uint32_t metric = 0; metric < size; ++metric) {
                csv += fmt::format(",\"{}\"", printed((launch * size + metric) * 25,
                                                      {".", metric % 50 == 0 ? "," : ""}));
            }
        }
        const auto counters = loadProfileFromBytes(csv).value().counters;
        QCOMPARE(counters.rowCount(), size);
        for (std::uint32_t cell = 0; cell < size * size; ++cell) {
            QVERIFY(counters.value(cell / size, cell % size) == cell / 4.0);
        }
    }

    void quotedCellsComeBackWhateverTheyHold() {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a test must repeat.
        for (int round = 0; round < 2'000; ++round) {
            std::vector<std::string> written(60);
            std::string row;
            for (auto& cell : written) {
                row += row.empty() ? "\"" : ",\"";
                for (auto length = random() % 5; length > 0; --length) {
                    cell += std::string_view("\",0123456789")[random() % 12];
                    row.append(cell.back() == '"' ? 2 : 1, cell.back());
                }
                row += '"';
            }
            text::Cells cells;
            text::splitDelimited(row, ',', 1'000, cells);
            QVERIFY2(std::ranges::equal(cells.values, written), row.c_str());
        }
    }

    void aCutAnywhereGivesAnErrorOrSomeOfTheLaunches_data() {
        QTest::addColumn<QString>("name");
        for (const auto& file : std::filesystem::directory_iterator(test::dataFile("text"))) {
            QTest::newRow(file.path().filename().c_str()) << file.path().filename().c_str();
        }
    }

    /// A name that the cut has shortened may stay, but only with a warning.
    void aCutAnywhereGivesAnErrorOrSomeOfTheLaunches() {
        QFETCH(const QString, name);
        const auto file = textOf(name);
        const auto whole = load(name);
        int readable = 0;
        for (std::size_t size = 0; size < file.size(); ++size) {
            const auto part = loadProfileFromBytes(std::string_view(file).substr(0, size));
            if (!part) {
                continue;
            }
            ++readable;
            const auto place = fmt::format("cut at {}: {}", size, test::digestOf(part));
            QCOMPARE(test::firstFault(*part), "");
            QVERIFY2(part->launches.size() <= whole.launches.size(), place.c_str());
            for (std::size_t entry = 0; entry < part->launches.size(); ++entry) {
                const auto& kept = part->kernels[part->launches.kernel[entry]].name;
                const auto& original = whole.kernels[whole.launches.kernel[entry]].name;
                const auto durationNs = known(part->launches.durationNs[entry]);
                QVERIFY2(kept == original || !part->warnings.empty(), place.c_str());
                QVERIFY2(!durationNs || durationNs == whole.launches.durationNs[entry],
                         place.c_str());
                QVERIFY2(part->launchCount(entry) == whole.launchCount(entry), place.c_str());
            }
            for (std::uint32_t row = 0; row < part->counters.rowCount(); ++row) {
                for (std::uint32_t column = 0; column < part->counters.columnCount(); ++column) {
                    const auto value = part->counters.value(row, column);
                    QVERIFY2(!value ||
                                 value == whole.counters.value(row, part->counters.name(column)),
                             place.c_str());
                }
            }
        }
        QVERIFY(readable > 0);
    }

    void aLocaleOrUnitSpellingChangesNoValue() {
        constexpr auto locales = std::to_array<Locale>(
            {{".", ""}, {".", ","}, {",", "."}, {",", " "}, {",", "\u202F"}, {".", "'"}});
        constexpr auto units =
            std::to_array<std::pair<std::string_view, std::uint64_t>>({{"ns", 1},
                                                                       {"nsecond", 1},
                                                                       {"us", 1'000},
                                                                       {"usecond", 1'000},
                                                                       {"\u00B5s", 1'000},
                                                                       {"\u03BCs", 1'000},
                                                                       {"ms", 1'000'000},
                                                                       {"msecond", 1'000'000}});
        std::mt19937_64 random(7); // NOLINT(bugprone-random-generator-seed): a test must repeat.
        for (int round = 0; round < 300; ++round) {
            const auto locale = locales[random() % locales.size()];
            std::string csv = "ID;Kernel Name;Metric Name;Metric Unit;Metric Value\n";
            std::vector<double> durationsNs;
            for (int launch = 0; launch < 3; ++launch) {
                const auto durationNs = (random() % 100'000'000 >> random() % 27) * 10'000;
                const auto [unit, unitNs] = units[random() % units.size()];
                csv += fmt::format("{};k;Duration;{};{}\n", launch, unit,
                                   printed(durationNs * 100 / unitNs, locale));
                durationsNs.push_back(static_cast<double>(durationNs));
            }
            const auto profile = loadProfileFromBytes(csv);
            QVERIFY2(profile && profile->warnings.empty() &&
                         profile->launches.durationNs == durationsNs,
                     csv.c_str());
        }
    }

    void stopsWhenCancelled() {
        std::string csv = "Start (ns),Duration (ns),Strm,Name\n";
        while (csv.size() < 2'000'000) {
            csv += "1000,500,7,k\n";
        }
        std::stop_source stop;
        double furthest = 0;
        const auto cancel = [&](double fraction) {
            furthest = fraction;
            stop.request_stop();
        };
        const auto profile =
            loadProfileFromBytes(csv, {.stop = stop.get_token(), .progress = cancel});
        QVERIFY(!profile && profile.error().cancelled);
        QVERIFY(furthest < 0.5);
    }

    void aFolderOfReportsIsOneRun() {
        test::writeScratch("one/a_cuda_gpu_kern_sum.csv", textOf("nsys-kernels.csv"));
        test::writeScratch("one/a_cuda_gpu_kern_sum.json", textOf("nsys-kernels.json"));
        test::writeScratch("one/a_cuda_gpu_trace.csv", textOf("nsys-trace.csv"));
        test::writeScratch("one/a_cuda_api_sum.csv",
                           "Total Time (ns),Num Calls,Name\n9,3,cudaFree\n");
        test::writeScratch("one/a_nvtx_sum.csv", "");
        test::writeScratch("one/plot.py", "total = table['Total Time (ns)'].sum()\n");
        const auto profile = loadProfile(test::scratchPath("one"));
        QCOMPARE(test::digestOf(profile), test::demoRun);
        QCOMPARE(profile->launches.size(), 3U);
        QCOMPARE(profile->apiTotals.size(), 1U);
    }

    void aFolderOfSeveralRunsListsThem() {
        const auto folder = test::scratchPath("several");
        test::writeScratch("several/large_gpukernsum.csv", textOf("nsys-kernels.csv"));
        test::writeScratch("several/large.nsys-rep", "NVIDIA Tegra Profiler Report");
        test::writeScratch("several/small_cuda_gpu_kern_sum.csv",
                           "Total Time (ns),Instances,Name\n9,3,k\n");
        test::writeScratch("several/counters.csv", textOf("ncu-raw.csv"));
        QCOMPARE(runsInFolder(folder),
                 (std::vector{folder / "counters.csv", folder / "large", folder / "small"}));
        const auto error = loadProfile(folder).error();
        QCOMPARE(error.cause, "the folder holds 3 runs");
        QVERIFY(error.advice.ends_with((folder / "small").string()));
        QCOMPARE(test::digestOf(loadProfile(folder / "large")), test::demoRun);
        QCOMPARE(test::digestOf(loadProfile(folder / "small_")), "k x3 9");
    }

    void aFolderMayHoldItsRunOneLevelDown() {
        test::writeScratch("outer/inner/raw.csv", textOf("ncu-raw.csv"));
        test::writeScratch("bare/notes.txt", "nothing yet\n");
        QCOMPARE(test::digestOf(loadProfile(test::scratchPath("outer"))), test::demoRun);
        QCOMPARE(test::digestOf(loadProfile(test::scratchPath("bare"))),
                 "the folder holds no profile");
    }
};

QTEST_APPLESS_MAIN(TextFormsTest)
#include "TextFormsTest.moc"
