#include "model/analysis/Subset.h"
#include "model/analysis/Summary.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/RunRule.h"
#include "model/analysis/metrics/NominalPeaks.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Ascii.h"
#include "model/base/Numbering.h"
#include "model/base/SortMostlySorted.h"
#include "model/profile/names/KernelRole.h"

#include <fmt/core.h>

#include <map>
#include <ranges>

namespace rafter::rules {
namespace {

/// Adds up the launches that a fix would shorten, by the place in the program that they come from.
class Tally {
public:
    explicit Tally(const RunSuspect& suspect)
        : m_suspect(suspect), m_profile(suspect.run.profile()) {}

    /// `launches` are one occurrence, and `note` describes it.
    void add(Entries launches, double savingNs, std::string note = {}) {
        const auto& operators = m_suspect.run.operators();
        const auto& places = operators.moduleOfLaunch.empty() ? operators.functionOfLaunch
                                                              : operators.moduleOfLaunch;
        const auto middle = launches[launches.size() / 2];
        auto& part = m_byPlace[places.empty() ? none : places[middle]];
        part.savingNs += savingNs;
        if (savingNs > part.largestNs) {
            part = {part.savingNs,
                    savingNs,
                    middle,
                    {m_profile.timeOf(launches.front()).startNs,
                     m_profile.timeOf(launches.back()).endNs},
                    std::move(note)};
        }
        for (const auto& entry : launches) {
            m_kernelNs[m_profile.launches.kernel[entry]] += m_suspect.run.addedNs({&entry, 1});
        }
        m_savingNs += savingNs;
        ++m_count;
    }

    /// `evidence` gets the count, their time, the place and the note of the worst.
    template <typename Evidence>
    std::optional<Finding> finish(Finding finding, const Evidence& evidence) const {
        if (m_count == 0 ||
            100 * m_savingNs < thresholds::idleFindingPct *
                                   totalDurationNs(m_profile, m_suspect.entries).value_or(0)) {
            return std::nullopt;
        }
        const auto& worst = std::ranges::max_element(m_byPlace, {}, [](const auto& part) {
                                return part.second.savingNs;
                            })->second;
        auto place = placeOf(m_profile.timeline, m_profile.launches.call[worst.entry]);
        double durationNs = 0;
        for (const auto& [kernel, kernelNs] : m_kernelNs) {
            finding.kernels.push_back(kernel);
            durationNs += kernelNs;
        }
        std::ranges::stable_sort(finding.kernels, std::greater(),
                                 [this](auto kernel) { return m_kernelNs.at(kernel); });
        finding.savingNs = m_savingNs;
        finding.evidence =
            evidence(m_count, timeText(durationNs),
                     place.text.empty() ? "" : ", most of it" + place.text, worst.note);
        finding.observations = {{"count", static_cast<double>(m_count)},
                                {"duration_ns", durationNs}};
        finding.file = std::move(place.file);
        finding.line = place.line;
        finding.where = worst.time.isWhole() ? std::optional(worst.time) : std::nullopt;
        return finding;
    }

private:
    struct Part {
        double savingNs = 0;
        double largestNs = -1;
        std::uint32_t entry = 0;
        Interval time;
        std::string note;
    };

    const RunSuspect& m_suspect;
    const Profile& m_profile;
    std::map<std::uint32_t, Part> m_byPlace;
    std::map<std::uint32_t, double> m_kernelNs;
    double m_savingNs = 0;
    std::uint64_t m_count = 0;
};

using Streams = std::vector<std::vector<std::uint32_t>>;

/// The launches on either side of one that the filter leaves out are no neighbours.
Streams cutAtHiddenLaunches(const Streams& streams, const RunSuspect& suspect) {
    std::vector<bool> passes(suspect.run.profile().launches.size());
    for (const auto entry : suspect.entries) {
        passes[entry] = true;
    }
    Streams pieces;
    for (const auto& stream : streams) {
        bool continues = false;
        for (const auto entry : stream) {
            if (passes[entry]) {
                (continues ? pieces.back() : pieces.emplace_back()).push_back(entry);
            }
            continues = passes[entry];
        }
    }
    return pieces;
}

/// The single, timed launches of each stream, in the order in which they ran. None unless a kernel
/// has the category.
Streams streamsWith(const RunSuspect& suspect, Category category) {
    const auto& profile = suspect.run.profile();
    const auto& launches = profile.launches;
    if (!suspect.isOfAllWork || !profile.sums.empty() || profile.has(Caveat::Filtered) ||
        std::ranges::count(profile.kernels, category, &Kernel::category) == 0) {
        return {};
    }
    Numbering numbers;
    Streams streams;
    for (std::uint32_t entry = 0; entry < launches.size(); ++entry) {
        if (known(launches.durationNs[entry]) &&
            suspect.scope.holds(profile, launches.device[entry])) {
            const auto number =
                numbers.number(pairKey(launches.device[entry], launches.stream[entry]));
            (number < streams.size() ? streams[number] : streams.emplace_back()).push_back(entry);
        }
    }
    for (auto& stream : streams) {
        sortMostlySorted(stream, [&](std::uint32_t entry) { return launches.startNs[entry]; });
    }
    if (isWholeRun(suspect.run, suspect.entries)) {
        return streams;
    }
    return cutAtHiddenLaunches(streams, suspect);
}

Category categoryAt(const Profile& profile, std::uint32_t entry) {
    return profile.kernels[profile.launches.kernel[entry]].category;
}

bool isOnePass(Category category) {
    return category == Category::Elementwise || category == Category::Copy ||
           category == Category::Dropout;
}

/// The stretches of a stream from a product over a softmax to the next product.
std::vector<Entries> attentionsIn(const Profile& profile, Entries stream) {
    constexpr std::size_t mostBetween = 8;
    const auto isBatchedProduct = [&](std::size_t at) {
        const auto op = at < stream.size() ? profile.launches.op[stream[at]] : none;
        return at < stream.size() && categoryAt(profile, stream[at]) == Category::Matmul &&
               (op == none || text::holds(profile.operators[op], "bmm"));
    };
    std::vector<Entries> found;
    for (std::size_t at = 0; at < stream.size(); ++at) {
        if (categoryAt(profile, stream[at]) != Category::Softmax ||
            text::holds(profile.kernels[profile.launches.kernel[stream[at]]].name, "LogSoft")) {
            continue;
        }
        auto first = at - 1;
        auto last = at + 1;
        while (first < at && at - first < mostBetween &&
               isOnePass(categoryAt(profile, stream[first]))) {
            --first;
        }
        while (last < stream.size() && last - at < mostBetween &&
               isOnePass(categoryAt(profile, stream[last]))) {
            ++last;
        }
        if (isBatchedProduct(first) && isBatchedProduct(last)) {
            found.push_back(stream.subspan(first, last + 1 - first));
        }
    }
    return found;
}

/// A size that is the distance between a matrix's rows, and no multiple of 16 bytes.
std::optional<std::int64_t> misalignedSize(const Timeline& timeline, const Shape& shape) {
    constexpr std::int64_t smallest = 64;
    for (const auto& matrix : timeline.detail(shape.slice)->arguments) {
        const auto rank = matrix.dims.size();
        if (rank < 2) {
            continue;
        }
        const bool isTransposed = matrix.strides.size() == rank && matrix.strides[rank - 2] == 1;
        const bool isRight =
            &matrix ==
            &*std::ranges::find_if(timeline.detail(shape.slice)->arguments | std::views::reverse,
                                   [](const Argument& other) { return other.dims.size() >= 2; });
        // The right matrix's columns are also the output's.
        for (const auto size :
             {matrix.dims[rank - (isTransposed ? 2 : 1)], isRight ? matrix.dims[rank - 1] : 0}) {
            if (size >= smallest &&
                std::fmod(static_cast<double>(size) * elementBytes(matrix.type), 16) > 0) {
                return size;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Finding> misaligned(const RunSuspect& suspect) {
    const auto& run = suspect.run;
    const auto& profile = run.profile();
    const auto& operators = run.operators();
    // The libraries name their fallback for the alignment that it gets by with.
    std::vector<bool> isFallback;
    std::vector<bool> isTuned;
    for (const auto& kernel : profile.kernels) {
        const auto has = [&](auto... words) { return text::holdsAny(kernel.name, {words...}); };
        isFallback.push_back(has("tensorop") &&
                             has("_align1>", "_align2>", "_align1(", "_align2(") && has("f16"));
        isTuned.push_back(kernel.category != Category::Matmul || roleOf(kernel) != Role::Product ||
                          has("nvjet", "align8", "align16"));
    }
    std::vector<std::optional<std::int64_t>> sizes;
    for (const auto& shape : operators.shapes) {
        const bool onTensorCores = shape.work && shape.work->kind == ModelledWork::Kind::Product &&
                                   isTensor(shape.work->precision);
        sizes.push_back(onTensorCores ? misalignedSize(profile.timeline, shape) : std::nullopt);
    }
    const auto peaks = nominalPeaks(profile.devices[0]);
    Tally tally(suspect);
    for (const auto& entry : suspect.entries) {
        const auto kernel = profile.launches.kernel[entry];
        const auto shape = operators.shapeOfLaunch.empty() ? none : operators.shapeOfLaunch[entry];
        static constexpr std::optional<std::int64_t> unknown;
        const auto& size = shape == none ? unknown : sizes[shape];
        if (!isFallback[kernel] && (!size || isTuned[kernel])) {
            continue;
        }
        const double addedNs = run.addedNs({&entry, 1});
        double neededNs = addedNs / thresholds::assumedAlignedSpeedUp;
        if (size) {
            const auto& work = *operators.shapes[shape].work;
            const double atPeaksNs =
                1e9 * std::max(work.flops / peaks.raw(peakMetric(work.precision)),
                               work.bytes / peaks.raw(Metric::PeakDramBytesPerS));
            neededNs =
                known(atPeaksNs / (thresholds::libraryProductPct / 100) + thresholds::tinyLaunchNs)
                    .value_or(neededNs);
        }
        if (addedNs > 1.5 * neededNs) {
            tally.add({&entry, 1}, addedNs - std::max(neededNs, addedNs / 8),
                      size ? fmt::format("{} {} has a size of {}", operators.shapes[shape].op,
                                         operators.shapes[shape].text, *size)
                           : "Their kernel is the one for a size");
        }
    }
    return tally.finish(
        {.id = "misaligned",
         .title = "Misaligned matrix size",
         .advice =
             "Pad that size, such as the vocabulary or a layer's width, to a multiple of 64."},
        [](auto count, const auto& time, const auto& place, const auto& note) {
            return fmt::format("{} a slow kernel for {}{}. {} that is no multiple of 16 bytes.",
                               counted(count, "matrix product runs", "matrix products run"), time,
                               place, note);
        });
}

std::optional<Finding> unfusedAttention(const RunSuspect& suspect) {
    const auto& run = suspect.run;
    Tally tally(suspect);
    for (const auto& stream : streamsWith(suspect, Category::Softmax)) {
        for (const auto launches : attentionsIn(run.profile(), stream)) {
            // The products stay, but no longer write and read the scores.
            tally.add(launches, (run.addedNs(launches) +
                                 run.addedNs(launches.subspan(1, launches.size() - 2))) /
                                    2);
        }
    }
    return tally.finish({.id = "unfused_attention",
                         .title = "Unfused attention",
                         .advice = "Use a fused kernel, such as scaled_dot_product_attention or "
                                   "FlashAttention, which keeps the scores on the chip."},
                        [](auto count, const auto& time, const auto& place, const auto& /*note*/) {
                            return fmt::format("Scores pass through DRAM from a matrix product to "
                                               "a softmax and on to another product, {}, for {}{}.",
                                               counted(count, "time", "times"), time, place);
                        });
}

std::optional<Finding> unfusedElementwise(const RunSuspect& suspect) {
    constexpr std::ptrdiff_t fewestPasses = 4;
    const auto& run = suspect.run;
    const auto& profile = run.profile();
    // Only a framework's own small operators can be fused by compiling.
    std::vector<bool> isFusable;
    isFusable.reserve(profile.kernels.size());
    for (const auto& kernel : profile.kernels) {
        isFusable.push_back(
            (isOnePass(kernel.category) || kernel.category == Category::Reduction) &&
            isLibraryKernel(kernel.name) && !wasFused(kernel) && roleOf(kernel) != Role::Flush);
    }
    Tally tally(suspect);
    for (const auto& stream : streamsWith(suspect, Category::Elementwise)) {
        const auto attentions = attentionsIn(profile, stream);
        const auto fusable = [&](const std::uint32_t& entry) {
            const auto after = std::ranges::upper_bound(attentions, &entry, {}, &Entries::data);
            return isFusable[profile.launches.kernel[entry]] &&
                   (after == attentions.begin() || &entry > &std::prev(after)->back());
        };
        for (auto first = stream.begin();
             (first = std::find_if(first, stream.end(), fusable)) != stream.end();) {
            const Entries chain(first, std::find_if_not(first, stream.end(), fusable));
            first += std::ssize(chain);
            const auto durationOf = [&](std::uint32_t entry) {
                return profile.launches.durationNs[entry];
            };
            const double longestNs = durationOf(std::ranges::max(chain, {}, durationOf));
            const auto passes = std::ranges::count_if(
                chain, [&](auto entry) { return durationOf(entry) > longestNs / 5; });
            // A fused kernel still reads and writes once, and a long chain becomes several.
            const double savingNs =
                run.addedNs(chain) - longestNs * (1 + static_cast<double>(passes) / 10);
            if (passes >= fewestPasses && longestNs > 2 * thresholds::tinyLaunchNs &&
                savingNs > 0) {
                tally.add(chain, savingNs, std::to_string(passes));
            }
        }
    }
    return tally.finish(
        {.id = "unfused_elementwise",
         .title = "Unfused elementwise chain",
         .advice = "Fuse them: use the built-in operator if there is one, such as layer_norm, "
                   "rms_norm or a fused optimizer, or torch.compile that code."},
        [](auto count, const auto& time, const auto& place, const auto& passes) {
            return fmt::format(
                "{} of small operators take {}{}. The worst passes over memory {} times.",
                counted(count, "chain", "chains"), time, place, passes);
        });
}

} // namespace rafter::rules
