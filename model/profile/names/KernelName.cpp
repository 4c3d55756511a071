#include "model/profile/names/KernelName.h"

#include "model/base/Utf8.h"
#include "model/profile/names/NameSyntax.h"
#include "model/profile/names/ShortName.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace rafter {
namespace {

using Words = std::vector<std::string_view>;

/// For each kernel of a set with one short name, words that may tell it from the others.
using Distinguisher = std::vector<Words> (*)(const std::vector<Kernel*>&);

constexpr std::size_t mostExtraWords = 4;
constexpr std::size_t longestExtra = 28;

std::vector<Words> unsharedWords(const std::vector<Kernel*>& kernels) {
    std::vector<Words> words;
    std::map<std::string_view, std::size_t> owners;
    for (const auto* kernel : kernels) {
        auto& own = words.emplace_back();
        std::set<std::string_view> seen;
        for (const auto word : wordsOf(kernel->name)) {
            if ((word[0] > '9' || word.find('x') != std::string_view::npos) &&
                seen.insert(word).second) {
                own.push_back(word);
                ++owners[word];
            }
        }
    }
    for (auto& own : words) {
        std::erase_if(own, [&](auto word) { return owners[word] == kernels.size(); });
    }
    return words;
}

std::vector<Words> wordsThatDifferInPlace(const std::vector<Kernel*>& kernels) {
    std::vector<Words> all;
    all.reserve(kernels.size());
    for (const auto* kernel : kernels) {
        all.push_back(wordsOf(kernel->normalisedName));
    }
    std::vector<Words> words(kernels.size());
    if (std::ranges::any_of(all, [&](const Words& own) { return own.size() != all[0].size(); })) {
        return words;
    }
    for (std::size_t at = 0; at < all[0].size(); ++at) {
        const bool differs =
            std::ranges::any_of(all, [&](const Words& own) { return own[at] != all[0][at]; });
        // A lambda's number says nothing to a reader; its parameter types do.
        if (differs && (at == 0 || all[0][at - 1] != "lambda")) {
            for (std::size_t kernel = 0; kernel < all.size(); ++kernel) {
                words[kernel].push_back(all[kernel][at]);
            }
        }
    }
    return words;
}

void distinguish(std::span<Kernel> kernels, Distinguisher distinguisher) {
    std::unordered_map<std::string, std::vector<Kernel*>> alike;
    for (auto& kernel : kernels) {
        alike[kernel.shortName].push_back(&kernel);
    }
    for (const auto& [name, set] : alike) {
        if (set.size() < 2) {
            continue;
        }
        const auto words = distinguisher(set);
        for (std::size_t index = 0; index < set.size(); ++index) {
            std::string extra;
            // Whole words only, each once: half a word says nothing.
            std::set<std::string_view> seen;
            for (const auto word : words[index]) {
                if (seen.size() < mostExtraWords &&
                    (extra.empty() || extra.size() + word.size() < longestExtra) &&
                    seen.insert(word).second) {
                    extra.append(extra.empty() ? "" : ",").append(word);
                }
            }
            set[index]->shortName +=
                extra.empty() ? "" : " [" + elideMiddle(extra, longestExtra) + ']';
        }
    }
}

void numberTheRest(std::span<Kernel> kernels) {
    std::unordered_set<std::string> taken;
    std::unordered_map<std::string, int> lastNumber;
    for (auto& kernel : kernels) {
        const auto stem = kernel.shortName;
        while (!taken.insert(kernel.shortName).second) {
            kernel.shortName = stem + " #" + std::to_string(++lastNumber[stem] + 1);
        }
    }
}

} // namespace

std::string_view withoutEllipsis(std::string_view name) {
    for (const std::string_view ellipsis : {"…", "..."}) {
        if (name.ends_with(ellipsis)) {
            return name.substr(0, name.size() - ellipsis.size());
        }
    }
    return name;
}

bool isCutName(std::string_view name) {
    return withoutEllipsis(name).size() != name.size();
}

bool isGeneratedName(std::string_view name) {
    return name.starts_with("triton_");
}

std::string normaliseKernelName(std::string_view name) {
    auto normal = simplifySpelling(withoutEllipsis(name));
    std::erase(normal, ' ');
    const auto suffix = normal.rfind('_');
    if (isGeneratedName(normal) && isNumber(std::string_view(normal).substr(suffix + 1))) {
        normal.resize(suffix);
    }
    return normal;
}

void nameKernels(std::span<Kernel> kernels) {
    for (auto& kernel : kernels) {
        kernel.shortName = abbreviate(simplifySpelling(kernel.name));
        if (kernel.shortName.empty()) {
            kernel.shortName = "(unnamed)";
        }
        kernel.normalisedName = normaliseKernelName(kernel.name);
        kernel.category = categorise(kernel.name);
    }
    distinguish(kernels, wordsThatDifferInPlace);
    distinguish(kernels, unsharedWords);
    numberTheRest(kernels);
}

} // namespace rafter
