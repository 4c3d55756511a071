#pragma once

#include "app/command/Command.h"
#include "model/analysis/Filter.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/compare/Comparison.h"
#include "model/import/Load.h"
#include "model/source/RunSource.h"

namespace rafter {

/// How profiles are read: --counters, --no-repair, --decimal and --step.
struct InputOptions {
    std::string countersFile;
    bool noRepair = false;
    std::string decimalMark;
    std::string stepPattern;
    bool keepSpareCounters = true; ///< For the command to set; it is no option.

    void addTo(Command& command);
    RunSource sourceOf(const std::string& path) const;
    /// A folder of several runs stands for them all.
    std::vector<RunSource> sourcesOf(const std::vector<std::string>& paths) const;

    /// Loads a profile with progress, and prints its warnings.
    static Result<RunPtr> open(const RunSource& source, const std::string& label);
    /// The same, labelled after its file.
    Result<RunPtr> open(const std::string& path) const;

    /// For several runs, which must not all get the same counters.
    Result<void> refuseCounters() const;

    /// Protects `profiles`, and every other file that is read with them.
    OutputGuard guard(const std::vector<std::string>& profiles) const;
};

/// Loads one run at a time, and compares each with the first. `settle` sees each comparison before
/// the next run is loaded, and may shrink it.
Result<std::vector<Comparison>>
compareWithFirst(const std::vector<RunSource>& sources, const CompareOptions& options,
                 const std::function<void(Comparison&, bool isLast)>& settle);

/// Which launches count: --kernel, --exclude, --range, --operator, --category and --rank.
struct FilterOptions {
    Filter filter;
    std::string category;
    std::vector<std::string> excluded;
    std::optional<std::size_t> rank;

    void addTo(Command& command);
    Filter value() const;

    /// The entries that pass; an error if the filter lets none through.
    Result<std::vector<std::uint32_t>> select(const Run& run) const;
};

/// Kernels to pair whatever their names: --pair and --accept-pairs.
struct PairOptions {
    std::vector<std::string> pairs;
    bool acceptsSuggested = false;

    void addTo(Command& command);
    Result<KernelPairs> value() const;
    /// The files among the values of --pair.
    std::vector<std::string> files() const;
};

/// The roofline's roofs: --peak-bandwidth, --peak-flops and --ceilings.
struct PeakOptions {
    std::string bandwidth;
    std::string flops;
    std::string ceilingsFile;

    void addTo(Command& command);
    Result<PeakOverrides> value() const;
};

/// What --by takes.
std::vector<std::string> groupChoices();

/// --format if it was given, or else the one that the output's suffix names, or else "table".
std::string formatFor(const std::string& given, const std::string& output);

/// --format, for a command that prints a table.
Option formatOption(std::string& format);

/// The rows of a table without --top.
inline constexpr std::size_t rowsForPeople = 30;

/// The rows that --top asks for: `fallback` without it, and all for 0.
std::size_t rowLimit(std::optional<std::size_t> top, std::size_t fallback);

/// For a gate that would pass: an error if the run's file was cut off, since part of it is unseen.
ExitCode refuseIfCutOff(const Run& run);

} // namespace rafter
