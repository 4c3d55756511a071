#include "model/profile/names/ShortName.h"

#include "model/base/Ascii.h"
#include "model/base/Utf8.h"
#include "model/profile/names/NameSyntax.h"

#include <algorithm>

namespace rafter {
namespace {

using text::holds;
using text::holdsAny;
using text::isOneOf;

constexpr std::size_t comfortableLength = 40;
constexpr std::size_t longestLength = 56;
constexpr std::size_t shortestStump = 12; ///< Less of a word that a tool cut off says nothing.
constexpr int deepestNesting = 32;
/// Of one list of arguments or words. Each is compared with all that are kept before it.
constexpr std::size_t mostKept = 64;

/// A name with its template arguments. What follows them, such as "::lambda#1", is dropped.
struct Term {
    std::string head;
    std::vector<Term> arguments;
};

Term parseTerm(std::string_view& rest, int depth) {
    const auto takeUntilBracket = [&rest] {
        const auto text = rest.substr(0, rest.find_first_of("<>,"));
        rest.remove_prefix(text.size());
        return text;
    };
    auto head = takeUntilBracket();
    head.remove_prefix(std::min(head.find_first_not_of(" &"), head.size()));
    Term term{std::string(head.substr(0, head.find("::"))), {}};
    while (rest.starts_with('<') && depth < deepestNesting) {
        do {
            rest.remove_prefix(1);
            term.arguments.push_back(parseTerm(rest, depth + 1));
        } while (rest.starts_with(','));
        rest.remove_prefix(rest.starts_with('>') ? 1 : 0);
        takeUntilBracket();
    }
    return term;
}

bool isScalar(const Term& term) {
    return term.head.starts_with("unsigned") || term.head.ends_with('*') ||
           isOneOf(term.head,
                   {"float",         "double",         "int",    "long",        "long long",
                    "short",         "char",           "bool",   "signed char", "__half",
                    "Half",          "half",           "half_t", "BFloat16",    "bfloat16_t",
                    "__nv_bfloat16", "__hip_bfloat16", "__bf16", "_Float16",    "complex",
                    "float2",        "float4"});
}

/// Arguments that say how data is passed, and nothing of what the kernel does.
bool isPlumbing(const Term& term) {
    const bool isStump = term.head.ends_with("…") && characterCount(term.head) < shortestStump;
    return term.head.empty() || isNumber(term.head) || isStump ||
           isOneOf(term.head, {"array", "Array", "void"}) ||
           holdsAny(term.head, {"Metadata", "OffsetCalculator", "WithCast", "WithoutCast",
                                "OpaqueType", "TensorStridedBatched", "lambda#"});
}

/// Templates that run whatever functor they are given.
bool isWrapper(const Term& term) {
    return isOneOf(term.head, {"Kernel", "Kernel2", "device_kernel", "ReduceOp", "func_wrapper_t",
                               "kentry"}) ||
           term.head.starts_with("enable_sm") ||
           holdsAny(term.head, {"elementwise_kernel", "elementwise_grid_stride", "gpu_kernel_impl",
                                "aryFunctor", "OpScalarFunctor", "OpScalarListFunctor", "OpFunctor",
                                "OpListAlphaFunctor", "cuda_parallel_launch", "ParallelFor"});
}

Term prune(Term term) {
    std::vector<Term> kept;
    for (auto& argument : term.arguments) {
        if (kept.size() < mostKept && !isPlumbing(argument) &&
            std::ranges::count(kept, argument.head, &Term::head) == 0) {
            kept.push_back(prune(std::move(argument)));
        }
    }
    std::erase_if(kept,
                  [](const Term& inner) { return isWrapper(inner) && inner.arguments.empty(); });
    const auto payload = std::ranges::find_if_not(kept, isScalar);
    if (holds(term.head, "_traits") && !kept.empty()) {
        return std::move(kept.front());
    }
    if (payload != kept.end() && isWrapper(term)) {
        return std::move(*payload);
    }
    // A functor with arguments of its own already names the type.
    if (payload != kept.end() && !payload->arguments.empty()) {
        std::erase_if(kept, isScalar);
    }
    kept.resize(std::min<std::size_t>(kept.size(), 2));
    term.arguments = std::move(kept);
    return term;
}

std::string print(const Term& term) {
    auto text = term.head;
    for (const auto& argument : term.arguments) {
        text += (&argument == term.arguments.data() ? "<" : ", ") + print(argument);
    }
    return term.arguments.empty() ? text : text + '>';
}

std::string joinWords(const std::vector<std::string_view>& words) {
    std::string text;
    for (const auto word : words) {
        text.append(text.empty() ? "" : "_").append(word);
    }
    return text;
}

/// cuBLAS and cuDNN list every build parameter; keep the operation, type, transposition and tile.
std::string abbreviateXmma(std::string_view name) {
    std::vector<std::string_view> kept;
    bool typed = false;
    for (auto word : wordsOf(name)) {
        const auto half = word.substr(0, word.size() / 2);
        if (kept.size() < 3 || isOneOf(word, {"nn", "nt", "tn", "tt"})) {
            kept.push_back(word);
        } else if (word.starts_with("tilesize")) {
            kept.push_back(word.substr(std::string_view("tilesize").size()));
        } else if (word.starts_with("tf32") ||
                   (!typed && word.size() > 3 && half == word.substr(half.size()))) {
            kept.resize(kept.size() - (typed ? 1 : 0));
            kept.push_back(word.starts_with("tf32") ? "tf32" : half);
            typed = true;
        }
    }
    return joinWords(kept);
}

/// Keeps the tile of the older libraries' names, which eliding the middle would lose.
std::string abbreviateTiled(std::string_view name) {
    std::vector<std::string_view> kept;
    for (const auto word : wordsOf(name)) {
        const bool isDetail = name.starts_with("Cijk")
                                  ? kept.size() >= 4 && !word.starts_with("MT")
                                  : word.starts_with("ldg") || word.starts_with("align") ||
                                        isOneOf(word, {"f2f", "stages"});
        if (kept.size() < mostKept && !isDetail && std::ranges::count(kept, word) == 0) {
            kept.push_back(word);
        }
    }
    return joinWords(kept);
}

std::string abbreviateTriton(std::string_view name) {
    std::vector<std::string_view> kept;
    for (const auto word : wordsOf(name)) {
        if (!isOneOf(word,
                     {"fused", "native", "legit", "kernel", "view", "unsafe", "functional"})) {
            kept.push_back(word == "convolution" ? "conv" : word);
        }
    }
    return joinWords(kept);
}

std::string abbreviateFlat(std::string name) {
    if (name.size() <= comfortableLength) {
        return name;
    }
    if (holds(name, "_xmma_") && holds(name, "tilesize")) {
        return abbreviateXmma(name);
    }
    if (name.starts_with("triton_")) {
        return abbreviateTriton(name);
    }
    return name.size() > longestLength && holdsAny(name, {"gemm", "cudnn", "Cijk"})
               ? abbreviateTiled(name)
               : name;
}

} // namespace

std::string abbreviate(std::string_view simpleName) {
    // Numba appends a tag that encodes the arguments.
    simpleName = simpleName.substr(0, std::min(simpleName.find("[abi:"), simpleName.find("[v1,")));
    auto rest = simpleName;
    const auto term = parseTerm(rest, 0);
    if (term.head.empty() || (simpleName.size() <= comfortableLength && !isWrapper(term))) {
        return elideMiddle(simpleName, longestLength);
    }
    auto pruned = prune(term);
    pruned.head = abbreviateFlat(std::move(pruned.head));
    if (pruned.head == "multi_tensor_apply_kernel") {
        pruned.head = "multi_tensor";
    }
    for (auto* level = &pruned;
         print(pruned).size() > comfortableLength + 4 && !level->arguments.empty();) {
        level->arguments.resize(1);
        level = level->arguments.data();
    }
    auto text = print(pruned);
    text += simpleName.ends_with("…") && !holds(text, "…") ? "…" : "";
    return elideMiddle(text.empty() ? simpleName : text, longestLength);
}

} // namespace rafter
