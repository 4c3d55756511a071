#include "tests/support/TestRuns.h"

#include "model/import/Load.h"
#include "model/profile/ProfileBuilder.h"
#include "tests/support/TestFiles.h"

#include <QtGlobal>

namespace rafter::test {

RunPtr openRun(const std::filesystem::path& path) {
    static std::map<std::filesystem::path, RunPtr> opened;
    auto& run = opened[path];
    if (!run) {
        auto profile = loadProfile(path);
        if (!profile) {
            qFatal("%s", profile.error().message().c_str());
        }
        run = std::make_shared<const Run>(std::move(*profile), profileLabel(path));
    }
    return run;
}

RunPtr namedRun(std::string_view file) {
    for (const auto* folder : {"runs", "recorded", "training"}) {
        if (const auto path = dataFile(folder) / file; std::filesystem::exists(path)) {
            return openRun(path);
        }
    }
    return openRun(sampleFile(file));
}

std::vector<std::uint32_t> entriesOf(const Run& run, std::string_view prefix) {
    const auto& profile = run.profile();
    std::vector<std::uint32_t> entries;
    for (std::uint32_t entry = 0; entry < profile.launches.size(); ++entry) {
        if (profile.kernels[profile.launches.kernel[entry]].shortName.starts_with(prefix)) {
            entries.push_back(entry);
        }
    }
    return entries;
}

Summary summaryOf(const RunPtr& run, std::string_view prefix) {
    return summarise(*run, entriesOf(*run, prefix));
}

std::vector<Finding> findingsOf(const RunPtr& run) {
    return fixFirst(*run, allEntries(*run));
}

Device hopper() {
    return {"NVIDIA H100 80GB HBM3", ComputeCapability{9, 0}, 132, 1.98e9, 3.35e12};
}

Profile madeProfile(const std::vector<MadeLaunch>& launches, const Device& device) {
    ProfileBuilder builder;
    auto& profile = builder.profile();
    profile.devices = {device};
    for (const auto& made : launches) {
        Launch launch{.kernel = builder.kernel(made.kernel),
                      .config = builder.config({Dim3{made.blocks, 1, 1}, Dim3{made.threads, 1, 1},
                                                made.registers, made.sharedBytes}),
                      .startNs = made.startNs,
                      .durationNs = made.durationNs,
                      .range = made.range.empty() ? none : builder.range(none, made.range),
                      .counterRow = made.counters.empty() ? none : profile.counters.addRow()};
        for (const auto& [name, value] : made.counters) {
            profile.counters.set(launch.counterRow, profile.counters.addColumn(name), value);
        }
        profile.launches.append(launch);
    }
    return std::move(builder).finish();
}

RunPtr madeRun(const std::vector<MadeLaunch>& launches, const Device& device) {
    return std::make_shared<const Run>(madeProfile(launches, device), "made");
}

bool isNear(std::optional<double> actual, double expected, double tolerance) {
    const bool near = actual && std::abs(*actual - expected) <= tolerance * std::abs(expected);
    if (!near) {
        qWarning("%.12g is not near %.12g", actual.value_or(missing), expected);
    }
    return near;
}

} // namespace rafter::test
