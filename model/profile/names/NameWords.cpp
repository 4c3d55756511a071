#include "model/profile/names/NameWords.h"

#include "model/base/Ascii.h"
#include "model/profile/names/NameSyntax.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

/// Words that spell a term by chance: "gemm" in Gemma, "adam" in Hadamard, "dgrad" in SigmoidGrad.
constexpr std::array<std::string_view, 3> falseFriends{"gemma", "hadamard", "grad"};

} // namespace

NameWords::NameWords(std::string_view kernelName)
    : m_text(simplifySpelling(kernelName)), m_words(" ") {
    // Split while the capitals are there. The words are views, so they are lowered with the text.
    const auto words = wordsOf(m_text, true);
    std::ranges::transform(m_text, m_text.begin(), text::toLower);
    for (const auto word : words) {
        m_words.append(word).append(" ");
        if (std::ranges::find(falseFriends, word) != falseFriends.end()) {
            std::fill_n(m_text.begin() + (word.data() - m_text.data()), word.size(), ' ');
        }
    }
}

bool NameWords::hasAny(std::string_view terms) const {
    while (!terms.empty()) {
        const auto term = terms.substr(0, terms.find(' '));
        terms.remove_prefix(std::min(term.size() + 1, terms.size()));
        const auto at = term.starts_with('=')
                            ? m_words.find(' ' + std::string(term.substr(1)) + ' ')
                            : m_text.find(term);
        if (at != std::string::npos) {
            return true;
        }
    }
    return false;
}

} // namespace rafter
