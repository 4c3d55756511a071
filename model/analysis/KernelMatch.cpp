#include "model/analysis/KernelMatch.h"

#include "model/profile/names/KernelName.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

using Side = std::span<const Kernel>;

class Matcher {
public:
    Matcher(Side first, Side second) : m_sides{first, second} {
        m_taken[0].resize(first.size());
        m_taken[1].resize(second.size());
    }

    std::vector<KernelMatch> run() && {
        setAsideRenumbered();
        matchByKey(&Kernel::name, true);
        matchByKey(&Kernel::normalisedName, false);
        for (const auto prefixOf : {spelledPrefix, normalisedPrefix, safePrefix}) {
            for (const std::size_t side : {0U, 1U}) {
                matchByPrefix(side, prefixOf,
                              prefixOf == spelledPrefix ? &Kernel::name : &Kernel::normalisedName);
            }
        }
        return std::move(m_matches);
    }

private:
    /// Generated kernels that differ only in their number cannot be told apart once the numbers
    /// have shifted, even where one of them happens to be in both lists.
    void setAsideRenumbered() {
        std::map<std::string_view, std::array<std::set<std::string_view>, 2>> families;
        for (const std::size_t side : {0U, 1U}) {
            for (const auto& kernel : m_sides[side]) {
                if (isGeneratedName(kernel.name)) {
                    families[kernel.normalisedName][side].insert(kernel.name);
                }
            }
        }
        for (const std::size_t side : {0U, 1U}) {
            for (std::size_t index = 0; index < m_sides[side].size(); ++index) {
                const auto family = families.find(m_sides[side][index].normalisedName);
                if (family != families.end()) {
                    const auto& [first, second] = family->second;
                    m_taken[side][index] = std::max(first.size(), second.size()) > 1 &&
                                           !std::ranges::includes(first, second) &&
                                           !std::ranges::includes(second, first);
                }
            }
        }
    }

    void matchByKey(std::string Kernel::* key, bool exact) {
        std::map<std::string_view, std::array<std::vector<std::uint32_t>, 2>> byKey;
        for (const std::size_t side : {0U, 1U}) {
            for (std::uint32_t index = 0; index < m_sides[side].size(); ++index) {
                const auto& kernel = m_sides[side][index];
                if (!m_taken[side][index] && (exact || !isCutName(kernel.name))) {
                    byKey[kernel.*key][side].push_back(index);
                }
            }
        }
        for (const auto& [name, sides] : byKey) {
            if (sides[0].size() == 1 && sides[1].size() == 1) {
                take(sides[0][0], sides[1][0], exact);
            }
        }
    }

    // What the full spelling must start with, if the name on this side may be incomplete: in the
    // same tool's spelling, in any tool's, and without the word that was cut.
    static std::optional<std::string> spelledPrefix(const Kernel& kernel) {
        return isCutName(kernel.name) ? std::optional(std::string(withoutEllipsis(kernel.name)))
                                      : std::nullopt;
    }

    static std::optional<std::string> normalisedPrefix(const Kernel& kernel) {
        return isCutName(kernel.name) ? std::optional(kernel.normalisedName) : std::nullopt;
    }

    static std::optional<std::string> safePrefix(const Kernel& kernel) {
        const auto& name = kernel.normalisedName;
        if (isCutName(kernel.name)) {
            // The last word may be half a namespace, which the full spelling has dropped.
            const auto lastBreak = name.find_last_of("<,");
            return lastBreak == std::string::npos ? name : name.substr(0, lastBreak + 1);
        }
        return kernel.name.find_first_of("<(") == std::string::npos ? std::optional(name + '<')
                                                                    : std::nullopt;
    }

    void matchByPrefix(std::size_t side, std::optional<std::string> (*prefixOf)(const Kernel&),
                       std::string Kernel::* key) {
        const auto other = 1 - side;
        std::multimap<std::string_view, std::uint32_t> candidates;
        for (std::uint32_t index = 0; index < m_sides[other].size(); ++index) {
            if (!m_taken[other][index]) {
                candidates.emplace(m_sides[other][index].*key, index);
            }
        }
        std::map<std::uint32_t, std::vector<std::uint32_t>> claims;
        for (std::uint32_t index = 0; index < m_sides[side].size(); ++index) {
            const auto prefix =
                m_taken[side][index] ? std::nullopt : prefixOf(m_sides[side][index]);
            if (!prefix || prefix->empty()) {
                continue;
            }
            const auto fits = [&](auto at) {
                return at != candidates.end() && at->first.starts_with(*prefix);
            };
            if (const auto at = candidates.lower_bound(*prefix); fits(at) && !fits(std::next(at))) {
                claims[at->second].push_back(index);
            }
        }
        for (const auto& [candidate, claimants] : claims) {
            if (claimants.size() == 1) {
                take(side == 0 ? claimants[0] : candidate, side == 0 ? candidate : claimants[0],
                     false);
            }
        }
    }

    void take(std::uint32_t first, std::uint32_t second, bool exact) {
        m_taken[0][first] = true;
        m_taken[1][second] = true;
        m_matches.push_back({first, second, exact});
    }

    std::array<Side, 2> m_sides;
    std::array<std::vector<bool>, 2> m_taken;
    std::vector<KernelMatch> m_matches;
};

} // namespace

std::vector<KernelMatch> matchKernels(std::span<const Kernel> first,
                                      std::span<const Kernel> second) {
    return Matcher(first, second).run();
}

} // namespace rafter
