#include "model/import/shared/text/LinePrefix.h"

#include "model/import/shared/json/JsonString.h"
#include "model/import/shared/text/Spelling.h"

#include <re2/re2.h>

#include <optional>

namespace rafter::text {
namespace {

/// "3:" from srun --label, or "[1,0]<stdout>:" and "[rank3]:" from mpirun and torchrun.
std::size_t rankLength(std::string_view text) {
    auto word = text.substr(0, text.find(' '));
    word = word.substr(0, holds(word, ":") && word[0] == '[' ? word.find(':') + 1 : npos);
    const bool isRank = word.starts_with('[')
                            ? word.ends_with("]:") || word.ends_with(">:")
                            : word.size() > 1 && word.ends_with(':') &&
                                  word.find_first_not_of("0123456789") == word.size() - 1;
    return isRank ? word.size() : 0;
}

/// A time of day, perhaps after a date or in brackets, or dmesg's "[  12.345678]". A logger's name
/// and level may follow: "2025-01-31 12:00:00,123 - train - INFO -".
std::size_t stampLength(std::string_view text) {
    static const RE2 stamp(
        R"((\[?(?:\d[\d/.-]{4,9}[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?:?|\[ *\d+\.\d{6}\]))"
        R"(((?:(?: [-|])? [\w.]+)??(?: [-|])? ?\[?(?:DEBUG|INFO|WARNING|WARN|ERROR)\]?(?::| +[-|] )?)?)");
    re2::StringPiece rest(text.data(), text.size());
    if (!RE2::Consume(&rest, stamp)) {
        return 0;
    }
    const auto length = text.size() - rest.size();
    return text[length - 1] == ' ' ? length - 1 : length;
}

std::size_t markLength(std::string_view text) {
    if (text.starts_with("//")) {
        return 2;
    }
    if (text[0] == '#' || text[0] == '>' ||
        (text[0] == '*' && (text.size() == 1 || holds(" \t\r", text.substr(1, 1))))) {
        return 1;
    }
    const auto stamp = text[0] == '[' || isDigit(text[0]) ? stampLength(text) : 0;
    return stamp > 0 ? stamp : rankLength(text);
}

std::size_t prefixLength(std::string_view line) {
    const auto start = line.find_first_not_of(" \t");
    const auto length = start == npos ? 0 : markLength(line.substr(start));
    return length == 0 ? 0
                       : start + length + (line.substr(start + length).starts_with(' ') ? 1 : 0);
}

/// A Jupyter notebook keeps each line of output as a JSON string, on an indented line of its own.
std::optional<std::string_view> notebookLine(std::string_view line) {
    auto content = trimmed(line.substr(0, line.find('\r')));
    content.remove_suffix(content.ends_with(',') ? 1 : 0);
    if (!line.starts_with(' ') || !content.starts_with('"') || !content.ends_with("\\n\"")) {
        return std::nullopt;
    }
    return content.substr(1, content.size() - 4);
}

} // namespace

bool hasLinePrefix(std::string_view line) {
    return prefixLength(line) > 0 || notebookLine(line);
}

std::string withoutLinePrefixes(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto line = text.substr(0, text.find('\n'));
        if (const auto quoted = notebookLine(line)) {
            plain += json::unescape(*quoted);
        } else {
            plain += line.substr(prefixLength(line));
        }
        plain += text.substr(line.size(), 1);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return plain;
}

} // namespace rafter::text
