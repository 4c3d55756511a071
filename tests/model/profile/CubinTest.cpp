#include "model/profile/code/Cubin.h"

#include "model/base/Ascii.h"
#include "model/profile/code/Blame.h"
#include "model/profile/code/InstructionEncoding.h"
#include "tests/support/NcuReportBytes.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <algorithm>

using namespace rafter;
using namespace rafter::test;

namespace {

CodeProfile functionOf(const std::string& name, std::string_view symbol) {
    const auto bytes = cubinBytes(name);
    CodeProfile profile;
    Cubin::read(bytes).value().append(symbol, profile).value();
    return profile;
}

/// The first instruction from `first` on with this mnemonic.
std::uint32_t indexOf(const CodeProfile& profile, std::string_view mnemonic,
                      std::uint32_t first = 0) {
    while (first + 1 < profile.instructions.size() &&
           Encoding(profile, first).mnemonic() != mnemonic) {
        ++first;
    }
    return first;
}

std::string chainOf(const CodeProfile& profile, std::uint32_t index) {
    std::string chain;
    for (auto frame = profile.instructions[index].frame; frame != none;
         frame = profile.frames[frame].caller) {
        chain += profile.files[profile.frames[frame].file].name + ':' +
                 std::to_string(profile.frames[frame].line) + ' ';
    }
    return chain;
}

} // namespace

// The offsets and lines are those that nvdisasm -gi prints.
class CubinTest : public QObject {
    Q_OBJECT

private slots:
    void readsLinesAndBranches_data() {
        QTest::addColumn<int>("major");
        QTest::addColumn<unsigned>("load");
        QTest::addColumn<unsigned>("loopStart");
        QTest::newRow("sm_75-lineinfo") << 7 << 0xdU << 0xcU;
        QTest::newRow("sm_120-lineinfo") << 12 << 0xdU << 0xdU;
    }
    void readsLinesAndBranches() {
        QFETCH(int, major);
        QFETCH(unsigned, load);
        QFETCH(unsigned, loopStart);
        auto profile = functionOf(QTest::currentDataTag(), "first");
        QCOMPARE(profile.architecture->major, major);
        QCOMPARE(indexOf(profile, "LDG"), load);
        QCOMPARE(chainOf(profile, load), "lines.cu:10 ");
        const auto shuffle = indexOf(profile, "SHFL");
        QCOMPARE(chainOf(profile, shuffle), "sm_30_intrinsics.hpp:449 lines.cu:3 lines.cu:12 ");
        QCOMPARE(profile.frames[profile.ownFrame(profile.instructions[shuffle].frame)].line, 3U);
        const Encoding loopEnd(profile, indexOf(profile, "BRA", load));
        QCOMPARE(loopEnd.predicate(), "@!P0");
        QVERIFY(loopEnd.target() == loopStart && loopEnd.fallsThrough());
        QVERIFY(!Encoding(profile, indexOf(profile, "EXIT")).fallsThrough());

        const auto memoryWait = *findStall("long_scoreboard");
        profile.instructions[indexOf(profile, "FADD")].samples[memoryWait] = 100;
        assignBlame(profile);
        QCOMPARE(profile.instructions[load].caused[memoryWait], 100.0);
    }

    void chargesBarriersAndSubroutines() {
        auto profile = functionOf("sm_75-lineinfo", "second");
        const auto barrier = indexOf(profile, "BAR");
        const auto call = indexOf(profile, "CALL");
        const auto division = profile.functions.at(1).first;
        profile.instructions[barrier + 1].samples[*findStall("barrier")] = 30;
        profile.instructions[division + 5].samples[*findStall("wait")] = 70;
        assignBlame(profile);
        QCOMPARE(totalSamples(profile.instructions[barrier].caused), 30.0);
        QCOMPARE(chainOf(profile, barrier), "lines.cu:17 ");
        QCOMPARE(totalSamples(profile.instructions[call].caused), 70.0);
        QCOMPARE(chainOf(profile, division + 5), chainOf(profile, call));
    }

    void appendsAFunctionThatWasCompiledApart() {
        const auto bytes = cubinBytes("sm_90-G");
        const auto cubin = Cubin::read(bytes).value();
        CodeProfile profile;
        QCOMPARE(cubin.append("first", profile).value(), 0U);
        QCOMPARE(cubin.append("_Z5twicef", profile).value(), 1664U / 16);
        QCOMPARE(cubin.append("first", profile).value(), 0U);
        QCOMPARE(chainOf(profile, indexOf(profile, "FADD", 1664 / 16)), "lines.cu:3 ");
        QCOMPARE(profile.files.size(), 1U);
        QVERIFY(profile.isConsistent() && !cubin.append("third", profile));
    }

    void needsNoLineTable() {
        QVERIFY(!Cubin::hasLineTable(cubinBytes("sm_90")));
        const auto profile = functionOf("sm_90", "first");
        QVERIFY(profile.frames.empty() && !profile.instructions.empty());
    }

    void refusesACutCubin() {
        const auto bytes = cubinBytes("sm_75-lineinfo");
        const auto whole = functionOf("sm_75-lineinfo", "first");
        for (std::size_t size = 0; size < bytes.size(); size += 7) {
            const auto cut = bytes.substr(0, size);
            CodeProfile profile;
            const auto first = Cubin::read(cut).and_then(
                [&](const Cubin& cubin) { return cubin.append("first", profile); });
            // Only the program headers, which are not needed, stand after the sections' own.
            QVERIFY(first ? profile.code == whole.code : !first.error().cause.empty());
        }
    }

    void survivesAnyDamagedByte() {
        auto bytes = cubinBytes("sm_75-lineinfo");
        int readable = 0;
        for (std::size_t position = 0; position < bytes.size(); position += 3) {
            bytes[position] = static_cast<char>(~bytes[position]);
            CodeProfile profile;
            if (const auto cubin = Cubin::read(bytes); cubin && cubin->append("second", profile)) {
                assignBlame(profile);
                QVERIFY(profile.isConsistent());
                ++readable;
            }
            bytes[position] = static_cast<char>(~bytes[position]);
        }
        QVERIFY(readable > 0);
    }

    void refusesACutOrNewerLineTable() {
        auto section = readFile(dataFile("../fuzz/inputs/LineTable/seed-inlined"));
        QCOMPARE(readLineTable(section).value().sequences.size(), 2U);
        for (std::size_t size = 1; size < section.size(); ++size) {
            QVERIFY(!readLineTable(section.substr(0, size)));
        }
        section[4] = 5;
        QVERIFY(text::holds(readLineTable(section).error().cause, "version 5"));
    }

    void limitsThePathsOfALineTable() {
        using ncu::sized;
        const auto naming = [](const std::string& file) {
            return readLineTable(
                sized(std::string("\2\0", 2) +
                      sized(std::string("\1\1\0\1\1\0", 6) + file + std::string(5, '\0'))));
        };
        QCOMPARE(naming("C:\\private\\a.cu").value().files.at(0).name, "a.cu");
        QVERIFY(text::holds(naming(std::string(5000, 'a')).error().cause, "limit"));
    }
};

QTEST_APPLESS_MAIN(CubinTest)
#include "CubinTest.moc"
