#include "model/import/shared/text/PrintedUnit.h"

#include "model/import/shared/text/Spelling.h"

#include <array>
#include <cmath>
#include <optional>

namespace rafter::text {
namespace {

struct Prefix {
    std::string_view spelling;
    int exponent;
};

constexpr std::array<Prefix, 7> timePrefixes{
    {{"", 9}, {"m", 6}, {"milli", 6}, {"u", 3}, {"micro", 3}, {"n", 0}, {"nano", 0}}};
constexpr std::array<Prefix, 6> largePrefixes{
    {{"", 0}, {"k", 3}, {"m", 6}, {"g", 9}, {"t", 12}, {"p", 15}}};

bool isCounted(std::string_view noun) {
    if (noun.ends_with('s') && noun != "pass") {
        noun.remove_suffix(noun == "branches" ? 2 : 1);
    }
    return isOneOf(noun, {"cycle", "inst", "sector", "warp", "thread", "block", "register", "sm",
                          "request", "cluster", "sample", "pass", "branch", "issue", "flop", "op"});
}

std::optional<PrintedUnit> largeUnit(std::string_view noun, int exponent, BytePrefixes prefixes) {
    const bool alwaysBinary = noun == "ib" && exponent > 0;
    if (alwaysBinary || (noun == "b" && prefixes == BytePrefixes::Binary)) {
        return PrintedUnit{"byte", 0, std::ldexp(1.0, exponent / 3 * 10), true};
    }
    if (isOneOf(noun, {"b", "byte", "bytes"})) {
        return PrintedUnit{"byte", exponent, 1, true};
    }
    if (noun == "hz" || noun == "%" || isCounted(noun)) {
        return PrintedUnit{noun == "sm" ? "SM" : std::string(noun), exponent, 1, true};
    }
    return std::nullopt;
}

/// Letter case decides nothing: there are no millibytes and no megaseconds.
PrintedUnit simpleUnit(std::string_view text, BytePrefixes prefixes) {
    const auto lower = lowerCase(text);
    const std::string_view word = lower;
    for (const auto& [prefix, exponent] : timePrefixes) {
        if (word.starts_with(prefix) &&
            isOneOf(word.substr(prefix.size()), {"s", "sec", "secs", "second", "seconds"})) {
            return {"ns", exponent, 1, true};
        }
    }
    for (const auto& [prefix, exponent] : largePrefixes) {
        if (word.starts_with(prefix)) {
            if (auto unit = largeUnit(word.substr(prefix.size()), exponent, prefixes)) {
                return std::move(*unit);
            }
        }
    }
    return {.base = std::string(text)};
}

} // namespace

PrintedUnit parseUnit(std::string_view text, BytePrefixes prefixes) {
    const auto ascii = plainAscii(text);
    const auto plain = trimmed(ascii);
    const auto slash = plain.find('/');
    auto unit = simpleUnit(plain.substr(0, slash), prefixes);
    if (slash == std::string_view::npos) {
        return unit;
    }
    auto per = simpleUnit(plain.substr(slash + 1), prefixes);
    if (per.isTime()) {
        per.base = "s";
        per.exponent -= timePrefixes.front().exponent;
    }
    const auto base = unit.base + '/' + per.base;
    return {base == "cycle/s" ? "hz" : base, unit.exponent - per.exponent, unit.factor / per.factor,
            unit.known && per.known};
}

LabelWithUnit splitUnit(std::string_view text) {
    text = trimmed(text);
    const bool square = text.ends_with(']');
    const auto open = text.rfind(square ? '[' : '(');
    if ((square || text.ends_with(')')) && open != std::string_view::npos) {
        const auto unit = text.substr(open + 1, text.size() - open - 2);
        if (square || parseUnit(unit).known) {
            return {trimmed(text.substr(0, open)), unit};
        }
    }
    return {text, {}};
}

} // namespace rafter::text
