#pragma once

#include "gpu/recorder/metrics/MetricRequest.h"
#include "model/base/Result.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace rafter::recorder {

/// Names the folder through which rafter-record and the recorded processes find each other.
inline constexpr const char* folderVariable = "RAFTER_RECORD_FOLDER";

/// The spelling of a kernel's name that a pattern is matched against.
enum class NameBase : std::uint8_t { Demangled, Function, Mangled };

struct FilterSettings {
    std::string kernelPattern; ///< Searched for in the name. Empty matches all.
    NameBase nameBase = NameBase::Demangled;
    /// Must match the whole of a launch's number, from 1, among those of its configuration.
    std::string invocationPattern;
    std::uint64_t skip = 0;
    std::optional<std::uint64_t> count;
};

/// How counters are read.
enum class CountingMethod : std::uint8_t {
    Auto,   ///< Chooses among the others for each kernel.
    Replay, ///< A launch, or a step, runs once for each pass.
    Rotate, ///< Groups of counters take turns over the program's own launches.
    Sample, ///< The hardware samples counters while the program runs undisturbed.
};

/// What rafter-record asks of each process.
struct Settings {
    MetricRequest metrics;
    FilterSettings filter;
    bool profileFromStart = true;
    bool flushCaches = false;
    std::string stepRange; ///< A name or a shell pattern. Empty to count kernels one by one.
    /// How many equal repetitions in a row are traced before the counter passes start.
    std::uint64_t timedSteps = 2;
    /// False if the later repetitions run only for the recorder's sake.
    bool keepCounterSteps = true;
    CountingMethod method = CountingMethod::Auto;
    /// The most time that counting may add. Empty for the method's own default.
    std::optional<double> budgetSeconds;
    bool importSource = false;

    /// Only a replay can empty the caches before each pass, or patch a kernel to count by line.
    bool replaysEverything() const {
        return method == CountingMethod::Replay || flushCaches || metrics.needsCode();
    }
};

Result<void> saveSettings(const std::filesystem::path& folder, const Settings& settings);
Result<Settings> loadSettings(const std::filesystem::path& folder);

} // namespace rafter::recorder
