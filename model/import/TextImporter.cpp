#include "model/import/TextImporter.h"

#include "model/import/formats/ncu_csv/NcuCsv.h"
#include "model/import/formats/ncu_text/NcuText.h"
#include "model/import/formats/nsys_stats/NsysStats.h"
#include "model/import/formats/nvprof/Nvprof.h"
#include "model/import/formats/rocprof/RocprofTrace.h"
#include "model/import/formats/summary_csv/SummaryCsvReader.h"
#include "model/import/shared/text/Delimited.h"
#include "model/import/shared/text/Encoding.h"
#include "model/import/shared/text/LinePrefix.h"
#include "model/import/shared/text/OneColumn.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/UnreadText.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::text {
namespace {

struct TextFormat {
    std::string_view id;
    /// Whether the line may be this format's header. A wrong yes only costs a read in vain.
    bool (*recognises)(std::string_view line, std::string_view folded);
    Profile (*read)(TextSource& source);
};

constexpr std::array formats{
    TextFormat{"summary-csv", summary_csv::recognises, summary_csv::read},
    TextFormat{"rocprof-csv", rocprof::recognises, rocprof::read},
    TextFormat{"ncu-csv", ncu_csv::recognises, ncu_csv::read},
    TextFormat{"ncu-text", ncu_text::recognises, ncu_text::read},
    TextFormat{"nvprof", nvprof::recognises, nvprof::read},
    TextFormat{"nsys-stats", nsys_stats::recognises, nsys_stats::read},
};

/// The formats that some line looks like, in the order of those lines.
std::vector<const TextFormat*> candidates(TextSource& source, bool wholeFile) {
    constexpr std::size_t furtherLook = 1 << 20;
    std::vector<const TextFormat*> found;
    std::size_t looked = 0;
    source.restart();
    while (const auto line = source.next()) {
        const auto key = folded(line->text);
        for (const auto& format : formats) {
            if (std::ranges::find(found, &format) == found.end() &&
                format.recognises(line->text, key)) {
                found.push_back(&format);
            }
        }
        looked += found.empty() ? 0 : line->text.size();
        if (looked > furtherLook && !wholeFile) {
            break;
        }
    }
    return found;
}

bool isHeader(std::string_view line) {
    const auto key = folded(line);
    return std::ranges::any_of(
        formats, [&](const TextFormat& format) { return format.recognises(line, key); });
}

/// The profiler's own output, if its first table stands behind prefixes or in one column.
std::optional<std::string> unwrapped(TextSource& source) {
    const auto header = source.findHeader([](std::string_view line) {
        const auto inner = lineInOneCell(line);
        return isHeader(inner ? *inner : line);
    });
    if (!header) {
        return std::nullopt;
    }
    if (const auto below = source.peek();
        below && hasLinePrefix(header->text) && hasLinePrefix(below->text)) {
        return withoutLinePrefixes(source.text());
    }
    // Only the lines that hold quotes need to be quoted, so the header may look as it always does.
    constexpr int linesToTry = 100;
    const bool hasCommas = likeliestSeparator(header->text) == ',' || lineInOneCell(header->text);
    auto line = header;
    for (int tried = 0; hasCommas && line && tried < linesToTry; ++tried, line = source.next()) {
        if (lineInOneCell(line->text)) {
            return withoutOneColumn(source.text());
        }
    }
    return std::nullopt;
}

Result<Profile> readAs(const TextFormat& format, TextSource& source) {
    Profile profile;
    const auto read = source.readSettled([&] {
        profile = {};
        profile = format.read(source);
    });
    if (!read) {
        return tl::unexpected(read.error());
    }
    profile.capture.format = format.id;
    profile.warnings.insert(profile.warnings.end(), source.warnings().begin(),
                            source.warnings().end());
    return profile;
}

bool holdsTables(const Profile& profile) {
    return !profile.apiTotals.empty() || !profile.rangeTotals.empty() || !profile.transfers.empty();
}

/// The first candidate that gives kernels; failing that, the first that gives anything.
Result<Profile> readBest(TextSource& source, const std::vector<const TextFormat*>& candidates) {
    Profile best;
    for (const auto* format : candidates) {
        auto profile = readAs(*format, source);
        if (!profile) {
            return profile;
        }
        if (profile->launches.empty()) {
            if (best.launches.empty() && !holdsTables(best) &&
                (holdsTables(*profile) || best.warnings.empty())) {
                best = std::move(*profile);
            }
        } else if (best.launches.empty()) {
            best = std::move(*profile);
        } else {
            best.warnings.push_back(
                {"mixed_formats",
                 fmt::format("The file also holds {} output, which was left out. To see it, put "
                             "it in a file of its own.",
                             format->id)});
            break;
        }
    }
    return best;
}

Result<Profile> readSource(TextSource& source, std::string_view head) {
    const auto likely = candidates(source, false);
    auto profile = readBest(source, likely);
    if (profile && profile->launches.empty() && !likely.empty()) {
        if (const auto all = candidates(source, true); all != likely) {
            profile = readBest(source, all);
        }
    }
    if (source.error()) {
        return tl::unexpected(*source.error());
    }
    if (profile->launches.empty() && !holdsTables(*profile)) {
        return failWithoutKernels(source.text(), profile->warnings, head);
    }
    return profile;
}

} // namespace

bool recognises(std::string_view head) {
    return looksLikeText(head);
}

std::string_view formatOfStart(std::string_view head) {
    constexpr std::size_t longHeader = 16'000;
    const LoadOptions options;
    TextSource source(head, options);
    const auto likely = candidates(source, true);
    const auto profile = readBest(source, likely);
    if (!profile || likely.empty()) {
        return {};
    }
    if (!profile->launches.empty() || holdsTables(*profile)) {
        return std::ranges::find(formats, profile->capture.format, &TextFormat::id)->id;
    }
    // A raw page's header and units alone can fill the head.
    return source.text().size() - source.text().rfind('\n') > longHeader ? likely[0]->id : "";
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    const auto bytes = input.whole();
    if (!bytes) {
        return tl::unexpected(bytes.error());
    }
    TextSource source(*bytes, options, input.truncated(),
                      [&input](std::size_t offset) { input.passed(offset); });
    source.path = input.path();
    const auto plain = unwrapped(source);
    if (!plain) {
        return readSource(source, input.head());
    }
    TextSource inner(*plain, options, source.isCutOff());
    inner.path = input.path();
    return readSource(inner, input.head());
}

} // namespace rafter::text
