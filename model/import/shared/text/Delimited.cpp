#include "model/import/shared/text/Delimited.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace rafter::text {
namespace {

constexpr std::ptrdiff_t blockSize = 64;

/// A bit for each of the `blockSize` bytes at `block` that is `wanted`.
std::uint64_t bitsOf(char wanted, const char* block) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (unsigned at = 0; at < blockSize; at += sizeof(__m128i)) {
        const auto bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + at));
        const auto hits = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted)));
        bits |= static_cast<std::uint64_t>(hits) << at;
    }
#else
    for (unsigned at = 0; at < blockSize; ++at) {
        bits |= std::uint64_t{block[at] == wanted} << at;
    }
#endif
    return bits;
}

/// Adds the run of plainly quoted cells that starts at `at`, and returns the start of the cell
/// after it. Nearly all of a raw page is such runs, in which every quote belongs to a `","`.
const char* takeQuotedRun(const char* at, const char* end, char separator, std::size_t limit,
                          std::vector<std::string_view>& cells) {
    if (at == end || *at != '"') {
        return at;
    }
    std::uint64_t opensFromBefore = 0;
    for (const auto* block = at + 1;
         end - block >= blockSize + 2 && cells.size() + blockSize < limit; block += blockSize) {
        const auto quotes = bitsOf('"', block);
        const auto closes = quotes & bitsOf(separator, block + 1) & bitsOf('"', block + 2);
        const auto opens = closes << 2U | std::exchange(opensFromBefore, closes >> 62U);
        const auto strays = (quotes & ~(closes | opens)) | (closes & opens);
        for (auto usable = closes & ~strays & (strays - 1); usable != 0; usable &= usable - 1) {
            const auto* close = block + std::countr_zero(usable);
            cells.emplace_back(at + 1, close - at - 1);
            at = close + 2;
        }
        if (strays != 0) {
            break;
        }
    }
    return at;
}

/// Adds the cell whose text starts at `at`, after its opening quote, and returns where it ends.
const char* takeQuoted(const char* at, const char* end, char separator, Cells& cells) {
    auto& text = cells.unescaped.emplace_back();
    for (;;) {
        const auto* quote = std::find(at, end, '"');
        text.append(at, quote);
        if (quote == end) {
            cells.endsInQuotes = true;
            at = end;
            break;
        }
        at = std::find_if(quote + 1, end, [](char c) { return c != ' '; });
        if (at == end || *at == separator) {
            break;
        }
        // A lone quote inside a cell is kept: some writers do not double them.
        text += '"';
        at = quote + (quote[1] == '"' ? 2 : 1);
    }
    cells.values.emplace_back(text);
    return at;
}

} // namespace

void Cells::clear() {
    values.clear();
    unescaped.clear();
    lastIsQuoted = false;
    endsInQuotes = false;
}

void splitDelimited(std::string_view row, char separator, std::size_t limit, Cells& cells) {
    cells.clear();
    const auto* end = row.data() + row.size();
    bool quoted = false;
    for (const auto* at = row.data();; ++at) {
        at = takeQuotedRun(at, end, separator, limit, cells.values);
        while (at != end && *at == ' ') {
            ++at;
        }
        const auto* start = at;
        quoted = at != end && *at == '"';
        if (!quoted) {
            at = std::find(at, end, separator);
            cells.values.emplace_back(start, at - start);
        } else if (at = std::find(start + 1, end, '"');
                   at != end && (at + 1 == end || at[1] == separator)) {
            cells.values.emplace_back(start + 1, at);
            ++at;
        } else {
            at = takeQuoted(start + 1, end, separator, cells);
        }
        if (at == end || cells.values.size() >= limit) {
            break;
        }
    }
    cells.lastIsQuoted = quoted;
}

char likeliestSeparator(std::string_view line) {
    static constexpr std::string_view separators = ",;\t|";
    std::array<std::size_t, separators.size()> counts{};
    bool quoted = false;
    for (const char c : line) {
        quoted = quoted != (c == '"');
        if (const auto index = separators.find(c); !quoted && index != std::string_view::npos) {
            ++counts[index];
        }
    }
    const auto* most = std::ranges::max_element(counts);
    return *most > 0 ? separators[most - counts.begin()] : '\0';
}

std::size_t quotedContinuation(std::string_view rest, char separator) {
    constexpr std::size_t longestCell = 1 << 16;
    const auto near = rest.substr(0, longestCell);
    auto quote = near.find('"');
    while (quote != std::string_view::npos && near.substr(quote).starts_with("\"\"")) {
        quote = near.find('"', quote + 2);
    }
    if (quote == std::string_view::npos) {
        return 0;
    }
    const char after = quote + 1 < rest.size() ? rest[quote + 1] : '\n';
    if (after != separator && after != '\n' && after != '\r') {
        return 0;
    }
    return std::min(rest.find_first_of("\r\n", quote), rest.size());
}

} // namespace rafter::text
