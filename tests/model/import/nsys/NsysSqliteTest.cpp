#include "model/base/Ascii.h"
#include "model/import/Load.h"
#include "tests/support/LaunchTotals.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <sqlite3.h>

#include <thread>

using namespace rafter;
using test::LaunchTotal;
using text::holds;
using Places = std::vector<std::string>;

namespace {

namespace fs = std::filesystem;

/// Process 1 has the threads 16777217 and 16777218, process 2 the thread 33554433.
constexpr auto commonTables = R"(
    CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value);
    INSERT INTO StringIds VALUES (1, 'alpha'), (2, 'beta'), (3, 'cudaLaunchKernel_v7000'),
        (4, 'cuLaunchKernel');
    CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);
    CREATE TABLE NVTX_EVENTS (start, end, eventType, globalTid, text);
)";

/// One kernel, launched at time 50 from the first thread.
constexpr auto oneKernel = R"(
    CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL
        (start, end, deviceId, correlationId, globalPid, demangledName);
    INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (500, 600, 0, 1, 16777216, 1);
    INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (50, 52, 16777217, 1, 3);
)";

fs::path makeDatabase(const std::string& sql, const std::string& name = "made.sqlite") {
    auto path = test::scratchPath(name);
    fs::remove(path);
    sqlite3* connection = nullptr;
    sqlite3_open(path.c_str(), &connection);
    const auto script = "PRAGMA synchronous = OFF; BEGIN;" + sql + "; COMMIT";
    if (sqlite3_exec(connection, script.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        qFatal("%s", sqlite3_errmsg(connection));
    }
    sqlite3_close(connection);
    return path;
}

Profile exportWith(const std::string& sql) {
    return loadProfile(makeDatabase(commonTables + sql)).value();
}

Profile oneKernelWith(const std::string& sql) {
    return exportWith(oneKernel + sql);
}

Profile transformer() {
    return loadProfile(test::sampleFile("transformer-train.sqlite")).value();
}

/// Loads a report while the only program on the PATH is an nsys that runs `script`, or none.
Result<Profile> loadReportWithNsys(const std::string& script, const LoadOptions& options = {}) {
    const auto nsys = test::writeScratch("bin/nsys", "#!/bin/sh\n" + script);
    fs::permissions(nsys, fs::perms::owner_all);
    if (script.empty()) {
        fs::remove(nsys);
    }
    const auto report = test::writeScratch("it's a.nsys-rep", "NVIDIA Tegra Profiler Report 1.");
    const auto path = qgetenv("PATH");
    qputenv("PATH", nsys.parent_path().c_str());
    auto profile = loadProfile(report, options);
    qputenv("PATH", path);
    return profile;
}

} // namespace

/// The figures of transformer-train.sqlite come from `nsys stats` and from SQL.
class NsysSqliteTest : public QObject {
    Q_OBJECT

private slots:
    void readsKernelsAndTheDevice() {
        const auto profile = transformer();
        QCOMPARE(test::totalInRange(profile), LaunchTotal(708, 45'284'886));
        const auto first = profile.launches[0];
        QCOMPARE(first.startNs, 16'195'566);
        QCOMPARE(first.stream, 7U);
        QCOMPARE(profile.configs[first.config],
                 (LaunchConfig{Dim3{2048, 1, 1}, Dim3{192, 1, 1}, 32, 0, 32768}));
        QCOMPARE(profile.devices,
                 std::vector({Device{"NVIDIA H100 80GB HBM3", ComputeCapability{9, 0}, 132, 1.98e9,
                                     3.35232e12, 52428800, 85017493504}}));
        QCOMPARE(profile.capture.setting("tool_version"), "2025.3.2.0");
        QVERIFY(profile.warnings.empty());
    }

    void attributesTheBackwardPassAcrossThreads() {
        const auto profile = transformer();
        QCOMPARE(test::totalInRange(profile, "backward"), LaunchTotal(411, 27'356'008));
        QCOMPARE(test::totalInRange(profile, "forward"), LaunchTotal(225, 13'820'247));
        QCOMPARE(test::totalInRange(profile, "optimizer"), LaunchTotal(72, 4'108'631));
        QCOMPARE(test::totalInRange(profile, "forward/attention/softmax"),
                 LaunchTotal(12, 429'828));
    }

    void fillsTheApiRangeAndCopyTables() {
        const auto profile = transformer();
        QCOMPARE(profile.apiTotals.size(), 9U);
        const auto& call = profile.apiTotals[0];
        QVERIFY(std::tie(call.name, call.calls, call.totalNs, call.minNs, call.maxNs) ==
                std::tuple("cudaLaunchKernel", 471U, 5088774, 5108, 129243));
        QCOMPARE(profile.rangeTotals.size(), 7U);
        const auto scores =
            std::ranges::find(profile.rangeTotals, "forward/attention/scores", &RangeTotal::name);
        QVERIFY(scores != profile.rangeTotals.end());
        QVERIFY(std::tie(scores->instances, scores->cpuNs) == std::tuple(12U, 3239489));
        QCOMPARE(profile.transfers.size(), 126U);
        std::pair<double, double> nsAndBytes;
        for (const auto& transfer : profile.transfers) {
            QCOMPARE(transfer.kind, TransferKind::Memset);
            nsAndBytes.first += transfer.durationNs;
            nsAndBytes.second += transfer.bytes;
        }
        QCOMPARE(nsAndBytes, std::pair(162274.0, 97140.0));
    }

    void joinsCallsByProcessToo() {
        const auto profile =
            loadProfile(test::dataFile("nsys-sqlite/nsys-two-pids-nvtx.sqlite")).value();
        QCOMPARE(test::totalInRange(profile), LaunchTotal(2, 4000));
        QCOMPARE(profile.kernels.at(0).name, "alpha(float *)");
        QCOMPARE(test::placesOf(profile), (Places{"train:", "load:"}));
    }

    void placesALaunchInItsRanges_data() {
        QTest::addColumn<QString>("ranges");
        QTest::addColumn<QString>("place");
        QTest::newRow("nested, stored inner first")
            << "(40, 60, 59, 16777217, 'in'), (0, 90, 59, 16777217, 'out')" << "out/in:";
        QTest::newRow("open while it runs, not at its call")
            << "(400, 700, 59, 16777217, 'late')" << ":";
        QTest::newRow("never closed") << "(0, NULL, 59, 16777217, 'open')" << "open:";
        QTest::newRow("a mark or a domain")
            << "(0, NULL, 34, 16777217, 'mark'), (0, NULL, 75, 16777217, 'domain')" << ":";
        QTest::newRow("outlives the range that it began in")
            << "(0, 20, 60, 16777217, 'a'), (10, 90, 60, 16777217, 'b')" << "b:";
        QTest::newRow("its own thread first")
            << "(0, 90, 59, 16777217, 'own'), (40, 60, 59, 16777218, 'other')" << "own:";
        QTest::newRow("another thread") << "(40, 60, 59, 16777218, 'other')" << "other:";
        QTest::newRow("never another process") << "(40, 60, 59, 33554433, 'other')" << ":";
        QTest::newRow("an operator from emit_nvtx")
            << "(0, 90, 59, 16777217, 'step'), (40, 60, 59, 16777217, 'aten::mm, seq = 4')"
            << "step:aten::mm";
    }

    void placesALaunchInItsRanges() {
        QFETCH(const QString, ranges);
        QFETCH(const QString, place);
        const auto profile = oneKernelWith("INSERT INTO NVTX_EVENTS VALUES" + ranges.toStdString());
        QCOMPARE(test::placesOf(profile), Places{place.toStdString()});
    }

    void keepsKernelsThatHaveNoLaunchCall() {
        const auto profile = oneKernelWith(R"(
            INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (700, 750, 1, 1, 33554432, 2);
            INSERT INTO NVTX_EVENTS VALUES (0, 900, 59, 16777217, 'step'))");
        QCOMPARE(test::placesOf(profile), (Places{"step:", ":"}));
        QCOMPARE(profile.devices, std::vector<Device>(2));
        QVERIFY(profile.hasWarning("missing_launch_calls"));
    }

    void readsTheOldGpuTableInKilohertz() {
        const auto profile = oneKernelWith(R"(
            CREATE TABLE TARGET_INFO_CUDA_GPU (deviceId, name, computeCapabilityMajor,
                computeCapabilityMinor, numMultiprocessors, coreClockRate, globalMemoryBandwidth);
            INSERT INTO TARGET_INFO_CUDA_GPU VALUES (0, 'V100', 7, 0, 80, 1530000, 898048000))");
        QCOMPARE(profile.devices.at(0),
                 (Device{"V100", ComputeCapability{7, 0}, 80, 1.53e9, 8.98048e11}));
    }

    void followsCudaVisibleDevices() {
        const auto profile = oneKernelWith(R"(
            CREATE TABLE TARGET_INFO_GPU (id, name);
            INSERT INTO TARGET_INFO_GPU VALUES (0, 'display'), (1, 'compute');
            CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);
            INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (1, 0, 1))");
        QCOMPARE(profile.devices, std::vector({Device{"compute"}}));
    }

    void readsCopies() {
        const auto profile = oneKernelWith(R"(
            CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, bytes, copyKind);
            INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (0, 9, 64, 1), (0, 9, 64, 2),
                (0, 9, 64, 8), (0, 9, 64, 10), (0, 9, NULL, 99))");
        using enum TransferKind;
        std::vector<TransferKind> kinds;
        std::ranges::transform(profile.transfers, std::back_inserter(kinds), &Transfer::kind);
        QCOMPARE(kinds,
                 std::vector({HostToDevice, DeviceToHost, DeviceToDevice, PeerToPeer, Other}));
        QCOMPARE(profile.transfers[0].bytes, 64.0);
        QCOMPARE(known(profile.transfers[4].bytes), std::nullopt);
    }

    void aCaptureWithNoKernelsShowsTheRestAndSaysWhy() {
        const auto profile = exportWith(R"(
            INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (0, 5, 16777217, 1, 3),
                (6, 9, 16777217, 2, 4);
            INSERT INTO NVTX_EVENTS VALUES (0, 90, 59, 16777217, 'step'))");
        QVERIFY(profile.launches.empty());
        QCOMPARE(profile.apiTotals.size(), 2U);
        QCOMPARE(profile.rangeTotals.at(0).cpuNs, 90.0);
        QCOMPARE(profile.warnings.at(0).id, "no_kernels");
        QVERIFY(holds(profile.warnings[0].message, "2 launches were made"));
        QVERIFY(holds(profile.warnings[0].message, "WSL2"));
    }

    void saysWhenGraphsHideTheirKernels() {
        const auto profile = oneKernelWith(R"(
            CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end);
            INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (0, 2000000))");
        QCOMPARE(profile.warnings.at(0).id, "graphs_not_expanded");
        QVERIFY(holds(profile.warnings[0].message, "2.000 ms"));
    }

    void runsNoViewOfTheFile() {
        const auto path = makeDatabase(std::string(commonTables) + R"(
            CREATE VIEW CUPTI_ACTIVITY_KIND_KERNEL AS WITH RECURSIVE endless(start) AS
                (SELECT 1 UNION ALL SELECT start + 1 FROM endless) SELECT * FROM endless)");
        QCOMPARE(loadProfile(path).error().cause, "the file holds no kernels");
    }

    void namesAForeignDatabase() {
        QCOMPARE(loadProfile(makeDatabase("CREATE TABLE recipes (name)")).error().cause,
                 "this SQLite database is not an export from Nsight Systems");
        QVERIFY(holds(loadProfile(makeDatabase("CREATE TABLE StringTable (value)")).error().cause,
                      "nvprof"));
    }

    void leavesTheFileAndItsFolderAlone() {
        const auto bytes = test::readFile(test::sampleFile("transformer-train.sqlite"));
        const auto path = test::writeScratch("alone/100% of #1?.sqlite", bytes);
        QCOMPARE(loadProfile(path).value().launches.size(), 708U);
        QVERIFY(test::readFile(path) == bytes);
        QCOMPARE(std::distance(fs::directory_iterator(path.parent_path()), {}), 1);
    }

    void convertsAReportWithTheUsersNsys() {
        const auto note = test::scratchPath("output-path");
        const auto profile = loadReportWithNsys(
            R"([ "$1 $2 $3 $4" = "export -t sqlite -o" ] && [ -s "$6" ] && printf %s "$5" >')" +
            note.string() + "' && /bin/cp '" +
            test::sampleFile("transformer-train.sqlite").string() + R"(' "$5")");
        QCOMPARE(profile.value().launches.size(), 708U);
        QVERIFY(!fs::exists(fs::path(test::readFile(note)).parent_path()));
    }

    void givesTheCommandWhereNsysIsMissingOrFails() {
        const auto missingNsys = loadReportWithNsys("").error();
        QVERIFY(holds(missingNsys.cause, "nsys is not on the PATH"));
        QVERIFY(holds(missingNsys.advice, "nsys export -t sqlite '/"));
        QVERIFY(missingNsys.advice.ends_with(R"(/it'\''s a.nsys-rep')"));
        QCOMPARE(loadReportWithNsys("echo Report is too new; exit 1").error().cause,
                 "nsys could not convert the report (Report is too new)");
    }

    void cancellingEndsNsys() {
        const auto started = test::scratchPath("started");
        std::stop_source source;
        const std::jthread canceller([&] {
            while (!fs::exists(started)) {
                std::this_thread::yield();
            }
            source.request_stop();
        });
        const auto endless = ": >'" + started.string() + "'; while :; do :; done";
        QVERIFY(loadReportWithNsys(endless, {.stop = source.get_token()}).error().cancelled);
    }
};

QTEST_APPLESS_MAIN(NsysSqliteTest)
#include "NsysSqliteTest.moc"
