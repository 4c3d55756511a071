#pragma once

#include "model/base/Interval.h"

#include <map>
#include <string>

namespace rafter {

enum class Profiler { Unknown, Ncu, Nsys, Pytorch, Nvprof, Rafter, Xla, Rocprof };

/// Where the launches' times come from.
enum class Timing {
    Unknown,
    Traced,   ///< The program ran undisturbed.
    Replayed, ///< Each kernel ran by itself, under counters.
    Mixed,    ///< Some launches were replayed, and the rest traced.
};

enum class CacheControl { Unknown, Flushed, Kept };

/// How the profile was taken. Holds nothing that identifies a machine or a person.
///
/// The fields hold the words that files store, so that a word from a newer version survives an
/// export. Analysis asks the functions, which are the only place that interprets those words.
struct Capture {
    std::string format; ///< The importer's id: "ncu-report".
    /// "ncu", "nsys", "pytorch", "nvprof", "rafter", "xla" or "rocprof"; empty if unknown. Survives
    /// an export.
    std::string tool;
    /// `tool_version`, `cuda_version`, `driver_version`, `clock_control` (base, none),
    /// `cache_control` (all, none), `timing` (traced, replayed, mixed), `metric_set`, `units`
    /// (inferred), and any others that the source has.
    std::map<std::string, std::string> settings;

    Profiler profiler() const;
    Timing timing() const;

    /// The stretch of the launches' clock in which the program ran as it would alone: all of it,
    /// part of a mixed recording (`undisturbed_ns`), or none.
    std::optional<Interval> undisturbed() const;

    CacheControl cacheControl() const;

    /// Whether the file had lost its units, and they were worked out from the values.
    bool hasInferredUnits() const;

    /// For display and export; empty if the key is absent.
    std::string setting(const std::string& key) const;
};

} // namespace rafter
