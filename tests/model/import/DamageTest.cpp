#include "model/export/file/RafterFile.h"
#include "model/import/Load.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/bytes/Input.h"
#include "tests/support/Compression.h"
#include "tests/support/NcuReportBytes.h"
#include "tests/support/ProfileFaults.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <random>
#include <set>

using namespace rafter;
namespace ncu = rafter::test::ncu;

namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool canCapMemory = false;
#else
constexpr bool canCapMemory = true;
#endif

/// While it lives, the process can grow by 256 MiB. A sanitizer cannot run under such a cap.
class MemoryCap {
public:
    MemoryCap() {
        getrlimit(RLIMIT_AS, &m_before);
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlimit cap{pages * sysconf(_SC_PAGESIZE) + (256 << 20), m_before.rlim_max};
        setrlimit(RLIMIT_AS, canCapMemory ? &cap : &m_before);
    }
    ~MemoryCap() { setrlimit(RLIMIT_AS, &m_before); }

private:
    rlimit m_before{};
};

std::string repeated(const std::string& text, std::size_t count) {
    return QByteArray::fromStdString(text).repeated(count).toStdString();
}

std::string sample(std::string_view name) {
    return test::readFile(test::sampleFile(name));
}

/// The nsys sample as an uncompressed .rafter file, after `change`.
std::string rafterFile(const std::function<void(Profile&)>& change) {
    auto profile = loadProfileFromBytes(sample("transformer-train.sqlite")).value();
    change(profile);
    return test::unpacked(toRafterFile(profile).value());
}

using LaunchKey = std::tuple<std::string, std::int64_t, double, LaunchConfig>;

std::multiset<LaunchKey> launchesOf(const Profile& profile) {
    std::multiset<LaunchKey> keys;
    for (std::size_t index = 0; index < profile.launches.size(); ++index) {
        const auto launch = profile.launches[index];
        keys.emplace(profile.kernels[launch.kernel].name, launch.startNs, launch.durationNs,
                     launch.config == none ? LaunchConfig{} : profile.configs[launch.config]);
    }
    return keys;
}

std::string nestedRanges(std::size_t depth, const std::string& name) {
    return "[" +
           repeated("{\"ph\":\"X\",\"cat\":\"user_annotation\",\"ts\":0,\"dur\":9,\"name\":\"" +
                        name + "\"},",
                    depth);
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void aCutGivesAnErrorOrSomeOfTheLaunches_data() {
        QTest::addColumn<QByteArray>("file");
        const auto row = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        const auto report = test::unpacked(sample("kernels-before.ncu-repz"));
        row("ncu report", report);
        row("ncu report in zstd", test::zstdPacked(report));
        row("nsys export", sample("transformer-train.sqlite"));
        row("nsys export in gzip", test::gzipped(sample("transformer-train.sqlite")));
        row("PyTorch trace", test::unpacked(sample("unet3d.pt.trace.json.gz")));
        row("PyTorch trace in gzip", sample("unet3d.pt.trace.json.gz"));
        const auto longer = rafterFile([](Profile& profile) {
            for (int count = 0; count < 20'000; ++count) {
                profile.transfers.push_back({.startNs = count * 7919LL, .bytes = count * 1.0});
            }
        });
        row(".rafter", longer);
        row(".rafter in zstd", test::zstdPacked(longer));
    }

    void aCutGivesAnErrorOrSomeOfTheLaunches() {
        QFETCH(const QByteArray, file);
        const auto bytes = file.toStdString();
        const auto all = launchesOf(loadProfileFromBytes(bytes).value());
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): failures must repeat.
        int withLaunches = 0;
        for (std::size_t round = 0; round < 120; ++round) {
            // Among the first bytes, among the last, and anywhere.
            const auto size = round < 20   ? round
                              : round < 30 ? bytes.size() - (round - 19)
                                           : random() % bytes.size();
            const auto profile = loadProfileFromBytes(std::string_view(bytes).substr(0, size));
            const auto where = "cut at " + std::to_string(size);
            if (!profile) {
                QVERIFY2(!profile.error().advice.empty(), where.c_str());
                continue;
            }
            QCOMPARE(test::firstFault(*profile), "");
            const auto kept = launchesOf(*profile);
            QVERIFY2(std::ranges::includes(all, kept), where.c_str());
            QVERIFY2(kept == all || profile->hasWarning("truncated"), where.c_str());
            withLaunches += kept.empty() ? 0 : 1;
        }
        QVERIFY(withLaunches > 20);
    }

    void refusesByNameUnderAMemoryCap_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("limit");
        const auto row = [](const char* name, const std::string& bytes, const Limit& limit) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes)
                                << QString::fromStdString(std::string(limit.name));
        };
        const std::string longName(limits::nameLength.value + 1, 'n');
        const std::string eventStart =
            "{\"traceEvents\":[{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":";
        const auto reportOf = [](const std::string& header, const std::string& result) {
            return ncu::fileHeader() + ncu::block(header, {result});
        };
        row("four layers", test::gzipped(test::gzipped(test::gzipped(test::gzipped("x")))),
            limits::compressionLayers);
        row("zstd that states 1 TiB",
            std::string("\x28\xb5\x2f\xfd\xc0\x38", 6) + ncu::littleEndian(1ULL << 40U) +
                ncu::littleEndian(static_cast<std::uint32_t>(eventStart.size() << 3U))
                    .substr(0, 3) +
                eventStart,
            limits::streamedSize);
        row("text: an endless line", test::zstdBomb("x", 'x', 2048), limits::lineLength);
        row("trace: an endless string", test::zstdBomb(eventStart + '"', 'x', 8192),
            limits::eventSize);
        row("trace: endless brackets", test::zstdBomb(eventStart, '[', 8192), limits::nesting);
        row("trace: a long name", eventStart + '"' + longName + "\"}]}", limits::nameLength);
        row("trace: deep ranges", nestedRanges(1001, "r"), limits::nesting);
        row("trace: long paths", nestedRanges(900, std::string(4000, 'r')), limits::rangePaths);
        row("report: a header of 4 GiB", test::zstdBomb(ncu::fileHeader(), '\xFF', 8192),
            limits::recordSize);
        row("report: a long name", reportOf("", ncu::bytes(7, longName)), limits::nameLength);
        row("report: many metrics", reportOf(ncu::stringTable({100'001, "m"}), "\x08\x01"),
            limits::columns);
        const auto ranges = repeated(ncu::bytes(3, ncu::bytes(1, "r")), 1001);
        row("report: deep ranges",
            reportOf("", ncu::bytes(21, ncu::bytes(2, ncu::bytes(2, ranges)))), limits::nesting);
        auto database = sample("transformer-train.sqlite").substr(0, 4096);
        database.replace(28, 4, "\x7F\xFF\xFF\xFF");
        row("export: 8 TiB of pages", test::zstdBomb(database, '\0', 8192), limits::unpackedSize);
        row(".rafter: a long name", rafterFile([&](Profile& p) { p.devices[0].name = longName; }),
            limits::nameLength);
        row(".rafter: deep ranges", rafterFile([](Profile& p) {
                while (p.ranges.size() < 1100) {
                    p.ranges.push_back({"r", static_cast<std::uint32_t>(p.ranges.size() - 1)});
                }
            }),
            limits::nesting);
        row(".rafter: endless zeros", test::zstdBomb(rafterFile([](Profile&) {}), '\0', 8192),
            limits::recordSize);
    }

    void refusesByNameUnderAMemoryCap() {
        QFETCH(const QByteArray, file);
        QFETCH(const QString, limit);
        const MemoryCap cap;
        const auto profile = loadProfileFromBytes(file.toStdString());
        QVERIFY(!profile);
        const auto& cause = profile.error().cause;
        QVERIFY2(QString::fromStdString(cause).contains("limit on " + limit + " ("), cause.c_str());
    }

    void refusesALongPreambleByName() {
        const auto log =
            "log\n" +
            repeated(std::string(1 << 20, ' ') + '\n', limits::preambleSize.value >> 20U) + "end\n";
        QCOMPARE(loadProfileFromBytes(log).error().cause,
                 "line 258 is past Rafter's limit on text before the first header (256 MiB)");
    }

    void tellsTheUnpackedSizeFromALackOfMemory() {
        if (!canCapMemory) {
            QSKIP("A sanitizer cannot run under a memory cap.");
        }
        const auto tooLarge = test::zstdBomb("x", '\n', 4097);
        const auto largeReport = test::zstdBomb(
            ncu::fileHeader() + ncu::littleEndian(std::uint32_t{900 << 20}), 'x', 900);
        const MemoryCap cap;
        QCOMPARE(Input::fromBytes(tooLarge).value()->whole().error().cause,
                 "the file is past Rafter's limit on unpacked size (4 GiB)");
        QCOMPARE(loadProfileFromBytes(largeReport).error().cause,
                 "there is not enough memory to read the file");
    }

    void allocatesNothingForALengthThatTheFileCannotHold() {
        const auto report = ncu::fileHeader() + ncu::littleEndian(std::uint32_t{900 << 20}) + "x";
        const MemoryCap cap;
        for (const auto& bytes : {report, test::gzipped(report)}) {
            QCOMPARE(loadProfileFromBytes(bytes).error().cause,
                     "the file is cut off before its first kernel");
        }
    }
};

QTEST_APPLESS_MAIN(DamageTest)
#include "DamageTest.moc"
