#include "model/base/Ascii.h"
#include "model/import/Load.h"
#include "tests/support/Compression.h"
#include "tests/support/NcuReportBytes.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <charconv>
#include <sstream>

using namespace rafter;
using namespace rafter::test::ncu;

namespace {

using Cells = std::vector<std::string>;

/// What `ncu --import kernels-before.ncu-rep --page raw --csv --print-units base` printed: names,
/// units, and a row for each launch. Every cell is quoted.
std::vector<Cells> ncuRawPage() {
    std::istringstream text(test::unpacked(
        test::readFile(test::dataFile("ncu-report/kernels-before.raw-base.csv.gz"))));
    std::vector<Cells> rows;
    for (std::string line; std::getline(text, line);) {
        auto& cells = rows.emplace_back();
        const auto inner = QString::fromStdString(line.substr(1, line.size() - 2));
        for (const auto& cell : inner.split("\",\"")) {
            cells.push_back(cell.toStdString());
        }
    }
    return rows;
}

constexpr std::size_t nameColumn = 6;
constexpr std::size_t firstMetricColumn = 13;

/// Whether a counter equals a cell of ncu's, which rounds to two decimals.
bool agrees(const CounterTable& counters, std::uint32_t row, const std::string& name,
            const std::string& cell) {
    const auto column = counters.findColumn(name);
    const auto value = counters.value(row, column);
    if (cell.empty() || cell == "no data" || cell == "nan") {
        return !value;
    }
    double printed = 0;
    const auto* end = cell.data() + cell.size();
    if (std::from_chars(cell.data(), end, printed).ptr != end) {
        return counters.text(row, column) == cell;
    }
    return counters.text(row, column) == cell ||
           (value && std::abs(*value - printed) <= 0.00501 + std::abs(printed) * 1e-15);
}

Profile kernelsBefore() {
    return loadProfile(test::sampleFile("kernels-before.ncu-repz")).value();
}

std::string durationTable() {
    return stringTable({"gpu__time_duration.sum"});
}

std::string kernel(const std::string& name, double durationNs) {
    return bytes(7, name) + metric(0, doubleValue(durationNs));
}

/// The NVTX state of a thread with these ranges pushed, each with the API call that pushed it.
std::string pushed(unsigned thread, const std::vector<std::pair<std::string, unsigned>>& ranges) {
    std::string domain;
    for (const auto& [name, call] : ranges) {
        domain += bytes(3, bytes(1, name) + integer(3, call));
    }
    return bytes(2, integer(1, thread) + bytes(2, domain));
}

} // namespace

class NcuReportTest : public QObject {
    Q_OBJECT

private slots:
    void everyScalarMetricEqualsNcus() {
        const auto profile = kernelsBefore();
        const auto page = ncuRawPage();
        const auto& names = page[0];
        QCOMPARE(page.size(), 12U);
        QCOMPARE(names.size(), 2240U);
        QCOMPARE(profile.launches.size(), 10U);
        for (std::size_t index = 0; index < profile.launches.size(); ++index) {
            const auto launch = profile.launches[index];
            const auto& cells = page[index + 2];
            QCOMPARE(profile.kernels[launch.kernel].name, cells[nameColumn]);
            for (auto column = firstMetricColumn; column < names.size(); ++column) {
                QVERIFY2(agrees(profile.counters, launch.counterRow, names[column], cells[column]),
                         (names[column] + " is not " + cells[column]).c_str());
            }
        }
        for (std::uint32_t column = 0; column < profile.counters.columnCount(); ++column) {
            const auto& name = profile.counters.name(column);
            QVERIFY2(std::ranges::count(names, name) == 1, ("ncu shows no " + name).c_str());
        }
    }

    void readsLaunchesRangesAndTheDevice() {
        const auto profile = kernelsBefore();
        QCOMPARE(profile.capture.format, "ncu-report");
        const auto triad = profile.launches[0];
        QCOMPARE(profile.configs[triad.config].grid, (Dim3{32768, 1, 1}));
        QCOMPARE(profile.configs[triad.config].block, (Dim3{256, 1, 1}));
        QCOMPARE(triad.stream, 7U);
        double totalNs = 0;
        for (std::size_t index = 0; index < profile.launches.size(); ++index) {
            totalNs += profile.launches.durationNs[index];
            QCOMPARE(profile.rangePath(profile.launches.range[index]),
                     index < 4 ? "ceilings" : "pipeline");
        }
        QCOMPARE(totalNs, 1'308'480);
        QCOMPARE(profile.devices,
                 std::vector({Device{"NVIDIA H100 80GB HBM3", ComputeCapability{9, 0}, 132, 1.98e9,
                                     3.35232e12, 52428800, 85017493504}}));
        QVERIFY(profile.hasWarning("clocks_unlocked"));
    }

    void readsEveryTypeOfValue() {
        const auto report =
            fileHeader() +
            block(stringTable({"a", "b", "c", "d", "e", "group:memory", "f"}),
                  {bytes(7, "k") + metric(0, bytes(1, "text")) + metric(1, floatValue(1.5F)) +
                   metric(2, doubleValue(-0.25)) + metric(3, integer(4, 7)) +
                   metric(4, integer(5, 1ULL << 40U)) + metric(5, bytes(1, "a,b")) + metric(6, "") +
                   metric(99, integer(4, 1))});
        const auto counters = loadProfileFromBytes(report).value().counters;
        QCOMPARE(counters.columnCount(), 5U);
        QCOMPARE(counters.text(0, counters.findColumn("a")), "text");
        QCOMPARE(counters.value(0, "b"), 1.5);
        QCOMPARE(counters.value(0, "c"), -0.25);
        QCOMPARE(counters.value(0, "d"), 7.0);
        QCOMPARE(counters.value(0, "e"), 1099511627776.0);
    }

    void makesMetricsPrintable() {
        const auto report = fileHeader() + block(stringTable({"a\x1B[2J"}),
                                                 {bytes(7, "k") + metric(0, bytes(1, "b\xFF"))});
        const auto counters = loadProfileFromBytes(report).value().counters;
        QCOMPARE(counters.name(0), "a [2J");
        QCOMPARE(counters.text(0, 0), "b\uFFFD");
    }

    void namesAndSessionDetailsComeInPieces() {
        const auto version = bytes(8, bytes(1, "CUDA Version") + bytes(2, "13.0"));
        const auto command = bytes(11, "ncu --cache-control=none --set full /home/someone/app");
        const auto report = fileHeader() + block(bytes(3, version), {}) +
                            block(durationTable(), {kernel("a", 5)}) +
                            block(bytes(3, command) + stringTable({"later"}),
                                  {kernel("b", 6) + metric(1, integer(4, 3))}) +
                            block(stringTable({}), {kernel("a", 7)});
        const auto profile = loadProfileFromBytes(report).value();
        QCOMPARE(profile.launches.durationNs, (std::vector<double>{5, 6, 7}));
        QCOMPARE(profile.launches.kernel, (std::vector<std::uint32_t>{0, 1, 0}));
        QCOMPARE(profile.counters.value(0, "later"), std::nullopt);
        QCOMPARE(profile.counters.value(1, "later"), 3.0);
        QCOMPARE(profile.capture.settings,
                 (std::map<std::string, std::string>{{"cache_control", "none"},
                                                     {"cuda_version", "13.0"},
                                                     {"metric_set", "full"},
                                                     {"timing", "replayed"}}));
    }

    void anOldReportMayLackDurationsAndDemangledNames() {
        const auto profile =
            loadProfileFromBytes(fileHeader(5) + block("", {bytes(5, "_Z5scalePf")})).value();
        QCOMPARE(profile.kernels.at(0).name, "scale(float*)");
        QCOMPARE(known(profile.launches.durationNs.at(0)), std::nullopt);
        QVERIFY(profile.warnings.empty());
    }

    void takesAnImpossibleDurationAsMissing() {
        const auto report = fileHeader() + block(durationTable(), {kernel("a", 5), kernel("a", -5),
                                                                   kernel("a", HUGE_VAL)});
        const auto profile = loadProfileFromBytes(report).value();
        QCOMPARE(known(profile.launches.durationNs.at(0)), 5.0);
        QVERIFY(std::isnan(profile.launches.durationNs.at(1)));
        QVERIFY(std::isnan(profile.launches.durationNs.at(2)));
        QCOMPARE(profile.warnings.at(0).id, "unreadable_values");
    }

    void stepsOverSources() {
        const auto payload = sized(std::string(1000, '\xFF')) + sized(kernel("k", 9));
        const auto header =
            integer(1, 1) + integer(2, 1) + durationTable() + integer(5, payload.size());
        QCOMPARE(loadProfileFromBytes(fileHeader() + sized(header) + payload)
                     .value()
                     .launches.durationNs,
                 std::vector{9.0});
    }

    void aReplayedRangeOrGraphIsOneEntry() {
        const auto result = bytes(4, integer(1, 0) + bytes(2, doubleValue(40)));
        const auto report =
            fileHeader() + block(durationTable(), {result}, 7) + block("", {result}, 9);
        const auto profile = loadProfileFromBytes(report).value();
        QCOMPARE(profile.launches.durationNs, (std::vector<double>{40, 40}));
        QCOMPARE(profile.kernels.at(0).name, "range");
        QCOMPARE(profile.kernels.at(1).name, "graph");
    }

    void placesALaunchInItsRanges_data() {
        QTest::addColumn<QByteArray>("state");
        QTest::addColumn<QString>("path");
        const auto row = [](const char* name, const std::string& state, const char* path) {
            QTest::newRow(name) << QByteArray::fromStdString(state) << path;
        };
        row("no range", "", "");
        row("nested", pushed(1, {{"outer", 1}, {"inner", 2}}), "outer/inner");
        row("its own thread", pushed(2, {{"other", 1}}) + pushed(1, {{"own", 2}}), "own");
        row("another thread stands in", pushed(1, {}) + pushed(2, {{"backward", 1}}), "backward");
        row("start/end outside push/pop",
            pushed(1, {{"step", 1}}) + bytes(3, bytes(3, bytes(2, "epoch"))), "epoch/step");
        const auto registered = bytes(1, bytes(3, integer(1, 8) + bytes(2, "by handle")));
        const auto handle = bytes(3, bytes(2, bytes(5, integer(3, 8))));
        row("a registered string", registered + bytes(2, integer(1, 1) + bytes(2, handle)),
            "by handle");
    }

    void placesALaunchInItsRanges() {
        QFETCH(const QByteArray, state);
        QFETCH(const QString, path);
        const auto result = integer(1, 1) + kernel("k", 1) + bytes(21, state.toStdString());
        const auto profile =
            loadProfileFromBytes(fileHeader() + block(durationTable(), {result})).value();
        QCOMPARE(profile.rangePath(profile.launches.range.at(0)), path.toStdString());
    }

    void stopsCopyingARegisteredStringAtTheLimit() {
        const auto name = bytes(1, bytes(3, integer(1, 8) + bytes(2, std::string(1 << 20, 'r'))));
        std::string handles;
        for (int level = 0; level < 50; ++level) {
            handles += bytes(3, bytes(2, bytes(5, integer(3, 8))));
        }
        const auto result = kernel("k", 1) + bytes(21, name + bytes(2, bytes(2, handles)));
        const auto neverRead = kernel(std::string(2 << 20, 'k'), 1);
        const auto profile =
            loadProfileFromBytes(fileHeader() + block(durationTable(), {result, neverRead}));
        QVERIFY(!profile);
        QVERIFY(text::holds(profile.error().cause, "length of range paths"));
    }

    void keepsProcessesAndTheirGpusApart() {
        const auto on = [](unsigned process, const std::string& gpu) {
            return block(bytes(6, integer(1, process)), {bytes(7, "k") + metric(0, bytes(1, gpu))});
        };
        const auto report = fileHeader() +
                            block(stringTable({"device__attribute_display_name"}), {}) +
                            on(900, "A100") + on(800, "T4") + on(900, "A100");
        const auto profile = loadProfileFromBytes(report).value();
        QCOMPARE(profile.launches.process, (std::vector<std::uint16_t>{0, 1, 0}));
        QCOMPARE(profile.launches.device, (std::vector<std::uint16_t>{0, 1, 0}));
        QCOMPARE(profile.devices.at(1).name, "T4");
    }

    void warnsOfANewerVersion() {
        const auto report = fileHeader(8) + block(durationTable(), {kernel("k", 1)});
        QVERIFY(loadProfileFromBytes(report).value().hasWarning("newer_format"));
    }

    void keepsTheLaunchesBeforeDamage_data() {
        QTest::addColumn<QByteArray>("tail");
        const auto row = [](const char* name, const std::string& tail) {
            QTest::newRow(name) << QByteArray::fromStdString(tail);
        };
        row("a cut", block("", {kernel("b", 2)}).substr(0, 15));
        row("zeros", std::string(4096, '\0'));
        row("a length of 4 GiB", "\xFF\xFF\xFF\xFF");
        row("a field longer than its message", block("", {"\x3A\x7F"}));
        row("a flag without its byte",
            block(durationTable(),
                  {bytes(13, integer(1, 0) + bytes(2, doubleValue(2)) + varint(4U << 3U))}));
        row("a result longer than its block",
            sized(integer(2, 1) + integer(5, 6)) + sized(kernel("b", 2)));
    }

    void keepsTheLaunchesBeforeDamage() {
        QFETCH(const QByteArray, tail);
        const auto report = fileHeader() + block(durationTable(), {kernel("a", 1)});
        const auto profile = loadProfileFromBytes(report + tail.toStdString()).value();
        QCOMPARE(profile.launches.durationNs, std::vector{1.0});
        QVERIFY(profile.hasWarning("truncated"));
        QVERIFY(!loadProfileFromBytes(fileHeader() + tail.toStdString()));
    }

    void saysWhyThereAreNoKernels() {
        const auto error = loadProfileFromBytes(fileHeader() + block(durationTable(), {})).error();
        QCOMPARE(error.cause, "the file holds no kernels");
        QVERIFY(text::holds(error.advice, "--target-processes all"));
    }
};

QTEST_APPLESS_MAIN(NcuReportTest)
#include "NcuReportTest.moc"
