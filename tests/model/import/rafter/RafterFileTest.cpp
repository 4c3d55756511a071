#include "model/export/file/RafterFile.h"

#include "model/base/Ascii.h"
#include "model/import/Load.h"
#include "model/profile/records/ProfileReader.h"
#include "model/profile/records/ProfileWriter.h"
#include "tests/support/TestFiles.h"

#include <QTest>

using namespace rafter;
using namespace rafter::records;

namespace {

/// Made from docs/rafter-format.md alone, by an encoder other than ours.
std::string versionOne() {
    return test::readFile(test::dataFile("rafter/version-1.rafter"));
}

Result<Profile> decode(std::string_view bytes) {
    ProfileReader reader;
    return reader.feed(bytes).and_then([&] { return std::move(reader).finish(); });
}

std::string encode(const Profile& profile) {
    std::string bytes;
    ProfileWriter([&](std::string_view part) { bytes += part; }).profile(profile);
    return bytes;
}

void checkLaunches(const Profile& profile) {
    QCOMPARE(profile.launches.size(), 3U);
    QCOMPARE(profile.launches.startNs, (std::vector<std::int64_t>{5000, 4000, noTime}));
    QCOMPARE(profile.launches.durationNs, (std::vector<double>{1234, 700, 2.5}));
    QCOMPARE(profile.launches.counterRow, (std::vector<std::uint32_t>{0, 1, none}));
    QCOMPARE(profile.launches.kernel, (std::vector<std::uint32_t>{0, 1, 2}));
    QCOMPARE(profile.kernels[1].name, "gemm<half, …");
    QCOMPARE(profile.kernels[2].name, "gemm<half, …");
    const auto first = profile.launches[0];
    const auto second = profile.launches[1];
    QCOMPARE(profile.configs[first.config],
             (LaunchConfig{Dim3{4096, 1, 1}, Dim3{256, 1, 1}, 32, 0, std::nullopt}));
    QCOMPARE(first.stream, 7U);
    QCOMPARE(profile.rangePath(first.range), "forward/attention");
    QCOMPARE(first.counterOrigin, CounterOrigin::Shared);
    QCOMPARE(second.counterOrigin, CounterOrigin::Joined);
    QCOMPARE(second.process, 1);
    QCOMPARE(profile.operators[second.op], "aten::mm");
    QCOMPARE(profile.sums[second.sum], (LaunchSum{7, 90, 110.5}));
}

void checkTables(const Profile& profile) {
    QCOMPARE(profile.capture.tool, "rafter");
    QCOMPARE(profile.capture.setting("timing"), "mixed");
    QCOMPARE(profile.devices.at(0), (Device{"NVIDIA H100 80GB HBM3", ComputeCapability{9, 0}, 132,
                                            1.98e9, 3.35e12, 52428800}));
    QCOMPARE(profile.counters.value(0, "dram__bytes_read.sum"), 1048576.0);
    QCOMPARE(profile.counters.value(0, 1), 61.25);
    QCOMPARE(profile.counters.unit(1), "%");
    QCOMPARE(profile.counters.text(0, 2), "CachePreferNone");
    QCOMPARE(profile.counters.value(1, 0), std::nullopt);
    QCOMPARE(profile.counters.value(1, 1), -0.5);
    QVERIFY(fieldsOf(profile.transfers.at(0)) ==
            std::tuple(TransferKind::DeviceToHost, 0, 1U, 2U, 8000, 300, 4096));
    QVERIFY(fieldsOf(profile.rangeTotals.at(0)) ==
            std::tuple("forward", 2U, 9000, std::nullopt, 1234, 1U));
    QVERIFY(fieldsOf(profile.apiTotals.at(0)) == std::tuple("cudaMalloc", 3U, 600, 100, 400));
    QCOMPARE(profile.warnings.size(), 1U);
    QVERIFY(fieldsOf(profile.warnings[0]) ==
            std::tuple("dropped_records", "Some were dropped.", 3U));
}

} // namespace

class RafterFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsVersionOne() {
        const auto profile = decode(versionOne());
        QVERIFY(profile);
        checkLaunches(*profile);
        checkTables(*profile);
    }

    void writesEveryField() {
        const auto profile = decode(encode(decode(versionOne()).value()));
        QVERIFY(profile);
        checkLaunches(*profile);
        checkTables(*profile);
    }

    void readsPiecesOfAnySize() {
        ProfileReader reader;
        for (const char byte : versionOne()) {
            QVERIFY(reader.feed({&byte, 1}));
        }
        checkLaunches(std::move(reader).finish().value());
    }

    void keepsWholeRecordsOfACutFile() {
        const auto bytes = versionOne();
        constexpr std::size_t firstRecordEnd = 12 + 8 + 7 + 4;
        std::size_t withLaunches = 0;
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const auto profile = decode(bytes.substr(0, size));
            QCOMPARE(profile.has_value(), size >= firstRecordEnd);
            QVERIFY(!profile || profile->hasWarning("truncated"));
            withLaunches += profile && profile->launches.size() == 3 ? 1 : 0;
        }
        QVERIFY(withLaunches > 100);
    }

    void takesATailOfZerosForACut() {
        const auto good = versionOne();
        // The last record ends in four zeros of its own.
        for (auto size = good.size() / 2; size < good.size() - 4; ++size) {
            const auto cut = decode(good.substr(0, size));
            const auto filled = decode(good.substr(0, size) + std::string(4096, '\0'));
            QVERIFY(cut && filled);
            QVERIFY(filled->hasWarning("truncated"));
            QCOMPARE(filled->launches.size(), cut->launches.size());
        }
        QVERIFY(!decode(good.substr(0, good.size() - 20) + std::string(4096, '\0') + 'x'));
    }

    void noticesEveryFlippedByte() {
        const auto good = versionOne();
        for (auto position = fileHeadSize; position < good.size(); ++position) {
            auto bytes = good;
            bytes[position] ^= 0x10;
            const auto profile = decode(bytes);
            QVERIFY(!profile);
            QVERIFY(profile.error().cause.starts_with("the file is damaged at byte"));
        }
    }

    void tellsANewerFileFromADamagedOne() {
        auto bytes = versionOne();
        bytes[signature.size()] = 2;
        QCOMPARE(decode(bytes).error().cause,
                 "a newer Rafter wrote this file, in format version 2");
    }

    void refusesBrokenReferences() {
        const std::vector<void (*)(Profile&)> faults{
            [](Profile& p) { p.launches.kernel[0] = 3; },
            [](Profile& p) { p.launches.kernel[0] = none; },
            [](Profile& p) { p.launches.config[0] = 1; },
            [](Profile& p) { p.launches.device[0] = 1; },
            [](Profile& p) { p.launches.range[0] = 2; },
            [](Profile& p) { p.launches.op[0] = 1; },
            [](Profile& p) { p.launches.sum[0] = 1; },
            [](Profile& p) { p.launches.counterRow[0] = 2; },
            [](Profile& p) { p.ranges[1].parent = 1; },
            [](Profile& p) { p.transfers[0].device = 1; },
            [](Profile& p) { p.transfers[0].range = 2; },
            [](Profile& p) { p.counters.addRow({1, 2, 3, 4}); },
        };
        for (const auto fault : faults) {
            auto profile = decode(versionOne()).value();
            fault(profile);
            QVERIFY(!decode(encode(profile)));
        }
    }

    void takesAnImpossibleDurationAsMissing() {
        auto profile = decode(versionOne()).value();
        profile.launches.durationNs[0] = -5;
        profile.transfers[0].durationNs = HUGE_VAL;
        const auto read = decode(encode(profile)).value();
        QVERIFY(std::isnan(read.launches.durationNs[0]));
        QCOMPARE(read.launches.durationNs[1], 700.0);
        QVERIFY(std::isnan(read.transfers[0].durationNs));
        QCOMPARE(read.warnings.back().id, "unreadable_values");
        QCOMPARE(read.warnings.back().count, 2U);
    }

    void holdsEveryNameToTheLimit() {
        static const std::string name(2 << 20, 'n');
        const std::vector<void (*)(Profile&)> faults{
            [](Profile& p) { p.operators.intern(name); },
            [](Profile& p) { p.counters.addColumn(name); },
            [](Profile& p) { p.rangeTotals[0].name = name; },
        };
        for (const auto fault : faults) {
            auto profile = decode(versionOne()).value();
            fault(profile);
            const auto loaded = loadProfileFromBytes(encode(profile));
            QVERIFY(!loaded);
            QVERIFY(text::holds(loaded.error().cause, "limit on name length"));
        }
    }

    void refusesACountBeyondThePayload() {
        auto bytes = versionOne();
        appendRecord(bytes, static_cast<std::uint16_t>(RecordType::Kernels),
                     "\xFF\xFF\xFF\xFF\x7F");
        QVERIFY(!decode(bytes));
    }

    void storesManyLaunchesCompactly() {
        auto profile = decode(versionOne()).value();
        constexpr std::int64_t count = 100'000;
        for (std::int64_t index = 0; index < count; ++index) {
            profile.launches.append({.kernel = static_cast<std::uint32_t>(index % 3),
                                     .startNs = index * 5000,
                                     .durationNs = static_cast<double>(index * index % 4093)});
        }
        const auto read = decode(encode(profile)).value();
        QCOMPARE(read.launches.startNs, profile.launches.startNs);
        QCOMPARE(read.launches.durationNs, profile.launches.durationNs);
        QVERIFY(toRafterFile(profile).value().size() < 4 * count);
    }
};

QTEST_APPLESS_MAIN(RafterFileTest)
#include "RafterFileTest.moc"
