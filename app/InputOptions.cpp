#include "app/InputOptions.h"

#include "app/Console.h"
#include "model/analysis/Grouping.h"
#include "model/base/Units.h"
#include "model/files/Attachment.h"
#include "model/import/shared/text/Encoding.h"
#include "model/import/shared/text/Spelling.h"

#include <sstream>

namespace rafter {
namespace {

Result<void> addPair(std::string_view pair, KernelPairs& pairs) {
    const auto separator = pair.find('=', 1);
    if (separator == std::string::npos || separator + 1 == pair.size()) {
        return fail("--pair cannot be \"" + std::string(pair) + '"',
                    "Give two names as OLD=NEW, or a file with one such pair on each line.");
    }
    pairs.emplace_back(text::trimmed(pair.substr(0, separator)),
                       text::trimmed(pair.substr(separator + 1)));
    return {};
}

Result<void> addPairsIn(const std::string& file, KernelPairs& pairs) {
    return readAttachment(file).and_then([&](const std::string& bytes) {
        std::string storage;
        std::istringstream lines{std::string(text::decode(bytes, storage))};
        Result<void> result;
        for (std::string line; result && std::getline(lines, line);) {
            line.resize(line.find_last_not_of(" \t\r") + 1);
            result = line.empty() || line[0] == '#' ? result : addPair(line, pairs);
        }
        return result.map_error([&](Error error) { return error.file = file, error; });
    });
}

/// Empty for a value that is a pair itself.
std::string pairFile(const std::string& value) {
    std::error_code ignored;
    return value.starts_with('@')                             ? value.substr(1)
           : std::filesystem::is_regular_file(value, ignored) ? value
                                                              : "";
}

/// A bare number too small for the base unit is in `customaryScale`, as data sheets give it.
Result<std::optional<double>> readPeak(const std::string& text, Unit unit, double customaryScale,
                                       const std::string& option) {
    if (text.empty()) {
        return std::nullopt;
    }
    const auto value = parseQuantity(text, unit);
    if (!value || *value <= 0) {
        return fail(option + " cannot be \"" + text + '"',
                    "Give a positive rate, such as 3.35T" + std::string(unitSymbol(unit)) + '.');
    }
    const bool bare = text.find_first_not_of("0123456789.") == std::string::npos;
    return bare && *value < 1e6 ? *value * customaryScale : *value;
}

} // namespace

void InputOptions::addTo(Command& command) {
    command.options.insert(
        command.options.end(),
        {{"--counters", "FILE", "Join the counters of this profile to the trace", &countersFile},
         {"--no-repair", "", "Read a summary CSV as written, even if its units look wrong",
          &noRepair},
         {"--decimal",
          "MARK",
          "The decimal mark, where a text file does not settle it",
          &decimalMark,
          {"point", "comma"}},
         {"--step", "PATTERN", "Take the ranges whose name matches for the steps", &stepPattern}});
}

RunSource InputOptions::sourceOf(const std::string& path) const {
    return {path,
            countersFile,
            {.repairUnits = !noRepair,
             .decimalMark = decimalMark.empty()      ? DecimalMark::Detect
                            : decimalMark == "point" ? DecimalMark::Point
                                                     : DecimalMark::Comma,
             .keepSpareCounters = keepSpareCounters},
            stepPattern};
}

std::vector<RunSource> InputOptions::sourcesOf(const std::vector<std::string>& paths) const {
    std::vector<RunSource> sources(paths.size());
    std::ranges::transform(paths, sources.begin(),
                           [this](const auto& path) { return sourceOf(path); });
    return expandFolders(sources);
}

Result<RunPtr> InputOptions::open(const std::string& path) const {
    return open(sourceOf(path), profileLabel(path));
}

Result<RunPtr> InputOptions::open(const RunSource& source, const std::string& label) {
    auto run = source.load(label, {}, progressLine("Reading " + label));
    if (run) {
        printWarnings(label, (*run)->profile().warnings);
    }
    return run;
}

Result<void> InputOptions::refuseCounters() const {
    if (!countersFile.empty()) {
        return fail("--counters would give every run the same counters",
                    "Join each first: rafter export TRACE --counters REPORT -o run.rafter");
    }
    return {};
}

Result<std::vector<Comparison>>
compareWithFirst(const std::vector<RunSource>& sources, const CompareOptions& options,
                 const std::function<void(Comparison&, bool isLast)>& settle) {
    const auto labels = distinctLabels(sources);
    const auto base = InputOptions::open(sources.front(), labels.front());
    if (!base) {
        return tl::unexpected(base.error());
    }
    std::vector<Comparison> comparisons;
    for (std::size_t run = 1; run < sources.size(); ++run) {
        auto comparison =
            InputOptions::open(sources[run], labels[run]).and_then([&](const RunPtr& other) {
                return compareRuns(*base, other, options);
            });
        if (!comparison) {
            return tl::unexpected(comparison.error());
        }
        settle(*comparison, run + 1 == sources.size());
        comparisons.push_back(std::move(*comparison));
    }
    return comparisons;
}

OutputGuard InputOptions::guard(const std::vector<std::string>& profiles) const {
    return guardOf(sourcesOf(profiles));
}

Option formatOption(std::string& format) {
    return {"--format",
            "FORMAT",
            "The output; by the suffix of OUT otherwise",
            &format,
            {"table", "csv", "json", "md"}};
}

std::string formatFor(const std::string& given, const std::string& output) {
    const auto suffix = text::lowerCase(std::filesystem::path(output).extension().string());
    return !given.empty()                                    ? given
           : text::isOneOf(suffix, {".json", ".csv", ".md"}) ? suffix.substr(1)
                                                             : "table";
}

void PairOptions::addTo(Command& command) {
    command.options.insert(
        command.options.end(),
        {{"--pair", "OLD=NEW", "Pair these kernels, by full or short name, or those in this file",
          &pairs},
         {"--accept-pairs", "", "Pair the kernels that seem to be renamed", &acceptsSuggested}});
}

Result<KernelPairs> PairOptions::value() const {
    KernelPairs result;
    for (const auto& pair : pairs) {
        const auto file = pairFile(pair);
        if (const auto added = file.empty() ? addPair(pair, result) : addPairsIn(file, result);
            !added) {
            return tl::unexpected(added.error());
        }
    }
    return result;
}

std::vector<std::string> PairOptions::files() const {
    std::vector<std::string> names(pairs.size());
    std::ranges::transform(pairs, names.begin(), pairFile);
    return names;
}

std::vector<std::string> groupChoices() {
    std::vector<std::string> ids;
    for (const auto& grouping : groupings()) {
        ids.emplace_back(grouping.id);
    }
    return ids;
}

std::size_t rowLimit(std::optional<std::size_t> top, std::size_t fallback) {
    return top == 0U ? std::numeric_limits<std::size_t>::max() : top.value_or(fallback);
}

ExitCode refuseIfCutOff(const Run& run) {
    return run.profile().has(Caveat::Truncated)
               ? printError({.cause = "it is cut off, so it cannot pass", .file = run.label()})
               : ExitCode::Done;
}

void FilterOptions::addTo(Command& command) {
    std::vector<std::string> categories(categoryCount);
    for (int index = 0; index < categoryCount; ++index) {
        categories[index] = categoryId(static_cast<Category>(index));
    }
    command.options.insert(
        command.options.end(),
        {{"--kernel", "REGEX", "Only kernels whose name matches", &filter.kernelRegex},
         {"--exclude", "REGEX", "Leave out kernels whose name matches", &excluded},
         {"--rank", "N", "Only this rank of a job, or this GPU", &rank},
         {"--range", "NAME", "Only launches inside this NVTX range", &filter.range},
         {"--operator", "NAME", "Only launches of this PyTorch operator", &filter.op},
         {"--category", "NAME", "Only kernels of this category", &category, categories}});
}

Filter FilterOptions::value() const {
    auto result = filter;
    result.category = categoryFromId(category);
    result.excludeRegex = anyOfPatterns(excluded);
    if (rank) {
        result.rank = std::min<std::size_t>(*rank, none);
    }
    return result;
}

Result<std::vector<std::uint32_t>> FilterOptions::select(const Run& run) const {
    auto entries = selectEntries(run, value());
    if (entries && entries->empty() && value() != Filter{}) {
        return fail("no kernel passes the filter", "Run `rafter summary` on it to see the names.",
                    run.label());
    }
    return entries;
}

void PeakOptions::addTo(Command& command) {
    command.options.insert(
        command.options.end(),
        {{"--peak-bandwidth", "RATE", "The DRAM roof, such as 3.35TB/s; a bare number is GB/s",
          &bandwidth},
         {"--peak-flops", "RATE", "The compute roof, such as 67TFLOP/s; a bare number is TFLOP/s",
          &flops},
         {"--ceilings", "FILE", "Take the roofs from a recording of the ceilings workload",
          &ceilingsFile}});
}

Result<PeakOverrides> PeakOptions::value() const {
    const auto bytesPerS = readPeak(bandwidth, Unit::BytesPerSecond, 1e9, "--peak-bandwidth");
    const auto flopPerS = readPeak(flops, Unit::FlopPerSecond, 1e12, "--peak-flops");
    if (!bytesPerS || !flopPerS) {
        return tl::unexpected(bytesPerS ? flopPerS.error() : bytesPerS.error());
    }
    PeakOverrides overrides{*bytesPerS, *flopPerS};
    if (!ceilingsFile.empty()) {
        const auto ceilings = InputOptions().open(ceilingsFile).and_then([](const RunPtr& run) {
            return measuredCeilings(*run);
        });
        if (!ceilings) {
            return tl::unexpected(ceilings.error());
        }
        overrides.ceilings = *ceilings;
    }
    return overrides;
}

} // namespace rafter
