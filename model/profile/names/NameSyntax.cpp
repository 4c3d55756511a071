#include "model/profile/names/NameSyntax.h"

#include "model/base/Ascii.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

using namespace text;

bool isAlphanumeric(char c) {
    return isDigit(c) || isLetter(c);
}

bool isIdentifier(char c) {
    return isAlphanumeric(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// The length of the bracketed group that starts `text`; all of it if the group never closes.
std::size_t groupLength(std::string_view text, char open, char close) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += static_cast<int>(text[at] == open) - static_cast<int>(text[at] == close);
        if (depth == 0) {
            return at + 1;
        }
    }
    return text.size();
}

class Simplifier {
public:
    explicit Simplifier(std::string_view name) : m_rest(name) {}

    std::string run() && {
        while (!m_rest.empty()) {
            if (skipNoise() || takeLambda()) {
                continue;
            }
            if (isIdentifier(m_rest[0])) {
                takeWord();
            } else {
                takePunctuation();
            }
        }
        return std::move(m_out);
    }

private:
    bool skip(std::string_view text) {
        const bool found = m_rest.starts_with(text);
        m_rest.remove_prefix(found ? text.size() : 0);
        return found;
    }

    bool skipNoise() {
        constexpr std::array<std::string_view, 5> noise{
            "(anonymous namespace)::", "<unnamed>::", "unnamed>::", "{anonymous}::", " "};
        if (m_rest.starts_with("[clone ") || m_rest.starts_with("[abi:cxx")) {
            m_rest.remove_prefix(groupLength(m_rest, '[', ']'));
            return true;
        }
        return std::ranges::any_of(noise, [this](auto text) { return skip(text); });
    }

    /// "{lambda(int)#2}" and "[lambda(int) (instance 2)]" both become "lambda#2".
    bool takeLambda() {
        const bool braced = m_rest.starts_with("{lambda");
        if (!braced && !m_rest.starts_with("[lambda")) {
            return false;
        }
        const auto group = m_rest.substr(0, groupLength(m_rest, m_rest[0], braced ? '}' : ']'));
        m_rest.remove_prefix(group.size());
        const auto words = wordsOf(group);
        m_out += "lambda#";
        m_out += isNumber(words.back()) ? words.back() : "1";
        return true;
    }

    void takeWord() {
        auto word =
            m_rest.substr(0, std::ranges::find_if_not(m_rest, isIdentifier) - m_rest.begin());
        m_rest.remove_prefix(word.size());
        const bool isReturnType = word == "void" && m_rest.size() > 1 && m_rest[0] == ' ' &&
                                  m_rest[1] != '*' && m_rest[1] != '>' && m_rest[1] != ',';
        const bool isNamespace = !m_rest.starts_with("::operator") && skip("::");
        if (isReturnType || isNamespace || word == "const") {
            return;
        }
        if (isDigit(word[0]) && isNumber(word.substr(0, word.find_first_of("uUlL")))) {
            word = word.substr(0, word.find_last_not_of("uUlL") + 1);
        }
        if (m_depth == 0 && m_out.ends_with(">::type")) {
            m_out.clear(); // What came so far was an enable_if return type.
        }
        if (!m_out.empty() && isIdentifier(m_out.back())) {
            m_out += ' ';
        }
        m_out += word == "true" ? "1" : word == "false" ? "0" : word;
    }

    void takePunctuation() {
        const char character = m_rest[0];
        // Parentheses hold parameters or a cast, except around a function whose address is taken.
        if (character == '(' && !m_out.ends_with('&')) {
            m_rest.remove_prefix(groupLength(m_rest, '(', ')'));
            return;
        }
        m_rest.remove_prefix(1);
        m_depth += static_cast<int>(character == '<') - static_cast<int>(character == '>');
        if (character != '(' && character != ')') {
            m_out += character;
            m_out += character == ',' ? " " : "";
        }
    }

    std::string_view m_rest;
    std::string m_out;
    int m_depth = 0;
};

} // namespace

std::string simplifySpelling(std::string_view name) {
    auto simple = Simplifier(name).run();
    return simple.empty() ? std::string(name) : simple;
}

std::vector<std::string_view> wordsOf(std::string_view text, bool splitCamelCase) {
    std::vector<std::string_view> words;
    std::size_t begin = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const bool separator = at == text.size() || !isAlphanumeric(text[at]);
        const bool hump = splitCamelCase && !separator && at > begin && isUpper(text[at]) &&
                          isLetter(text[at - 1]) && !isUpper(text[at - 1]);
        if (separator || hump) {
            if (at > begin) {
                words.push_back(text.substr(begin, at - begin));
            }
            begin = separator ? at + 1 : at;
        }
    }
    return words;
}

bool isNumber(std::string_view word) {
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    return !word.empty() && std::ranges::all_of(word, isDigit);
}

} // namespace rafter
