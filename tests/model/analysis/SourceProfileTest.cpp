#include "model/analysis/source/SourceProfile.h"

#include "model/analysis/Filter.h"
#include "model/analysis/findings/Finding.h"
#include "model/base/Ascii.h"
#include "model/export/Anonymize.h"
#include "model/export/file/ExportFile.h"
#include "model/export/json/SourceJson.h"
#include "model/import/Load.h"
#include "tests/support/Compression.h"
#include "tests/support/NcuReportBytes.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;
using text::holds;

namespace {

const Kernel& kernelOf(const Run& run, std::string_view prefix) {
    return run.profile().kernels[run.profile().launches.kernel[entriesOf(run, prefix).at(0)]];
}

std::string costliest(const SourceProfile& profile, Charging charging = Charging::ToCause) {
    return profile.nameOf(profile.rankedLines(charging).at(0)->place);
}

bool says(const SourceProfile& profile, std::string_view words) {
    return std::ranges::any_of(profile.notes(),
                               [&](const std::string& note) { return holds(note, words); });
}

/// A report as ncu wrote them in 2020, with no list of addresses. Its kernel is `first` of
/// lines.cu, in whose sm_75 build instruction 0x12 adds what line 10 has loaded.
Profile oldReport(const std::string& cubin, int launches = 1) {
    using namespace ncu;
    constexpr std::uint64_t start = 0x7f00'0000'0000;
    const auto instance = [](std::uint64_t address, std::uint64_t value) {
        return bytes(3, bytes(1, integer(5, address)) + bytes(2, integer(5, value)));
    };
    std::string executed;
    for (std::uint64_t index = 0; index <= 0x1a; ++index) {
        executed += instance(start + 16 * index, 8);
    }
    const auto result =
        bytes(5, "first") + bytes(15, integer(1, 42)) + bytes(13, integer(1, 0) + executed) +
        bytes(13, integer(1, 1) + instance(start + 0x120, 30) + instance(start + 0x100000, 10)) +
        bytes(13, integer(1, 2) + instance(start + 0x120, 25));
    auto payload = sized(integer(1, 42) + bytes(4, cubin));
    for (int launch = 0; launch < launches; ++launch) {
        payload += sized(result);
    }
    const auto names =
        stringTable({"inst_executed", "smsp__pcsamp_warps_issue_stalled_long_scoreboard",
                     "smsp__pcsamp_warps_issue_stalled_long_scoreboard_not_issued"});
    return loadProfile(writeScratch("old.ncu-rep", fileHeader() +
                                                       sized(integer(1, 1) + integer(2, launches) +
                                                             names + integer(5, payload.size())) +
                                                       payload))
        .value();
}

} // namespace

// The samples' figures are those that ncu prints for them.
class SourceProfileTest : public QObject {
    Q_OBJECT

private slots:
    void countsAsNcuDoes() {
        const auto run = namedRun("everyday-before.ncu-repz");
        const auto product = SourceProfile::of(kernelOf(*run, "product")).value();
        QCOMPARE(product.samples(), 320'825.0);
        QVERIFY(product.whole().counts.executed == 1'230'241'792U);
        QCOMPARE(SourceProfile::of(kernelOf(*run, "tone"))->samples(), 26'393.0);
        QVERIFY(product.notes().empty());
    }

    void readsTheLinesOfARecordedTritonKernel() {
        const auto softmax =
            SourceProfile::of(kernelOf(*namedRun("triton-source.rafter"), "column")).value();
        QCOMPARE(costliest(softmax), "triton_softmax.py:6");
    }

    void blamesTheLoadAndNotItsUser() {
        const auto halve =
            SourceProfile::of(kernelOf(*namedRun("everyday-before.ncu-repz"), "halve")).value();
        QCOMPARE(costliest(halve), "everyday.cu:36");
        QVERIFY(costliest(halve, Charging::AsSampled) != "everyday.cu:36");
        const auto& line = *halve.rankedLines(Charging::ToCause)[0];
        QVERIFY(halve.textOf(line.place).starts_with("half x = in[i];"));
        QCOMPARE(causeOfCost(line.cost, halve.whole()), "Warps wait for its global loads.");
        double charged = 0;
        for (const auto* other : halve.rankedLines(Charging::ToCause)) {
            charged += other->cost.samples();
            QVERIFY(other->cost.samples() == 0 ||
                    !halve.files()[other->place.file].file.fromLibrary);
        }
        QVERIFY(isNear(charged, 22'283));
    }

    void readsTriton() {
        const auto softmax =
            SourceProfile::of(namedRun("triton-softmax.ncu-repz")->profile().kernels[0]).value();
        QCOMPARE(costliest(softmax), "triton_softmax.py:6");
        QVERIFY(says(softmax, "which of your lines call standard.py"));
    }

    void readsAnOldReportAndPoolsItsLaunches() {
        const auto source =
            SourceProfile::of(oldReport(cubinBytes("sm_75-lineinfo"), 3).kernels[0]).value();
        QCOMPARE(source.launches(), 3U);
        QCOMPARE(source.samples(), 120.0);
        QCOMPARE(costliest(source), "lines.cu:10");
        QVERIFY(says(source, "too few to trust") && says(source, "25.0 % of the samples"));
    }

    void namesWhatIsLacking() {
        const auto bare = SourceProfile::of(oldReport(cubinBytes("sm_90")).kernels[0]).value();
        QVERIFY(says(bare, "-lineinfo"));
        QVERIFY(holds(toSourceJson(std::array{SourceListing{bare}}), "\"LDG\""));
        const auto cut = oldReport(cubinBytes("sm_90").substr(0, 500));
        QCOMPARE(cut.launches.size(), 1U);
        QVERIFY(holds(SourceProfile::of(cut.kernels[0]).error().cause, "cut off"));
        QVERIFY(holds(SourceProfile::of(Kernel{}).error().advice, "--set source"));
    }

    void looksInTheSourceFolder() {
        const auto kernel = oldReport(cubinBytes("sm_75-lineinfo")).kernels[0];
        QVERIFY(says(SourceProfile::of(kernel).value(), "--source-dir"));
        const auto text = readFile(dataFile("cubins/lines.cu"));
        writeScratch("same/a/lines.cu", "another file");
        writeScratch("same/b/lines.cu", text);
        const auto same = SourceProfile::of(kernel, scratchPath("same")).value();
        QVERIFY(same.textOf(same.rankedLines(Charging::ToCause)[0]->place) ==
                "sum += data[index];");
        QVERIFY(!says(same, "has changed"));
        writeScratch("edited/lines.cu", '\n' + text);
        QVERIFY(
            says(SourceProfile::of(kernel, scratchPath("edited")).value(), "lines.cu has changed"));
    }

    void exportsKeepSourcePrivate() {
        const auto run = namedRun("everyday-before.ncu-repz");
        const auto code = kernelOf(*run, "halve").code->profiles()->front().code;
        const auto exported = [&](const Run& shared, const char* name, bool withSource) {
            if (const auto done =
                    exportRun(shared, entriesOf(*run, "halve"), scratchPath(name), withSource);
                !done) {
                return done.error().message();
            }
            const auto bytes = unpacked(readFile(scratchPath(name)));
            std::string held;
            for (const auto& [label, part] : {std::pair("name ", std::string("everyday.cu")),
                                              {"folder ", "/src"},
                                              {"text ", "half x = in"},
                                              {"code ", code}}) {
                held += bytes.find(part) == std::string::npos ? "" : label;
            }
            return held;
        };
        QCOMPARE(exported(*run, "plain.rafter", false), "name ");
        QCOMPARE(exported(*run, "plain.json", false), "name ");
        QCOMPARE(exported(*run, "whole.rafter", true), "name text code ");
        QCOMPARE(exported(*anonymize(*run), "anonymous.rafter", true), "");
        QCOMPARE(exported(*anonymize(*run), "anonymous.json", false), "");
        QVERIFY(!exportRun(*run, allEntries(*run), scratchPath("whole.csv"), true));
        for (const auto* name : {"plain.rafter", "whole.rafter"}) {
            const auto again = openRun(scratchPath(name));
            QCOMPARE(costliest(SourceProfile::of(kernelOf(*again, "halve")).value()),
                     "everyday.cu:36");
            QCOMPARE(verdictOf(*again, allEntries(*again)).findings.at(0).place(),
                     "everyday.cu:36");
        }
    }
};

QTEST_APPLESS_MAIN(SourceProfileTest)
#include "SourceProfileTest.moc"
