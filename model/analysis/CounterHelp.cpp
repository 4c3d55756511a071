#include "model/analysis/CounterHelp.h"

#include "model/profile/CounterUnit.h"
#include "model/profile/metrics/Catalogue.h"
#include "model/profile/names/NameSyntax.h"

#include <algorithm>

namespace rafter {
namespace {

using Phrase = std::pair<std::string_view, std::string_view>;

constexpr std::array<Phrase, 17> units{{
    {"sm", "SMs"},
    {"smsp", "SM schedulers"},
    {"l1tex", "L1 cache"},
    {"lts", "L2 cache"},
    {"ltc", "L2 cache"},
    {"dram", "DRAM"},
    {"fbpa", "Memory controllers"},
    {"gpu", "Whole GPU"},
    {"gpc", "SM clusters"},
    {"launch", "Launch"},
    {"device", "Device"},
    {"idc", "Constant cache"},
    {"gcc", "Shared constant cache"},
    {"sass", "Machine code"},
    {"derived", "Derived by ncu"},
    {"pcie", "PCIe"},
    {"profiler", "Profiler"},
}};

constexpr std::array<Phrase, 18> words{{
    {"inst", "instructions"},
    {"ld", "load"},
    {"st", "store"},
    {"red", "atomic without result"},
    {"atom", "atomic"},
    {"lsu", "load/store unit"},
    {"mem", "memory"},
    {"t", "tag-stage"},
    {"d", "data-stage"},
    {"m", "miss-stage"},
    {"op", "operation"},
    {"lg", "local and global"},
    {"xbar", "crossbar"},
    {"pcsamp", "sampled"},
    {"srcunit", "from"},
    {"srcnode", "from"},
    {"tex", "L1 and texture"},
    {"sass", "machine-code"},
}};

constexpr std::array<Phrase, 14> suffixes{{
    {"sum", "summed over all units"},
    {"avg", "averaged over the units"},
    {"min", "in the least busy unit"},
    {"max", "in the busiest unit"},
    {"per_second", "per second"},
    {"per_cycle_active", "per active cycle"},
    {"per_cycle_elapsed", "per cycle of the launch"},
    {"peak_sustained", "the peak per cycle"},
    {"peak_sustained_elapsed", "the peak over the launch"},
    {"pct_of_peak_sustained_active", "as a share of the peak while active"},
    {"pct_of_peak_sustained_elapsed", "as a share of the peak over the whole launch"},
    {"pct", "as a percentage"},
    {"ratio", "as a ratio"},
    {"max_rate", "the highest possible value"},
}};

std::string_view translate(std::span<const Phrase> phrases, std::string_view word) {
    const auto found = std::ranges::find(phrases, word, &Phrase::first);
    return found == phrases.end() ? word : found->second;
}

} // namespace

std::string explainCounter(std::string_view name) {
    if (const auto metric = findMetric(name)) {
        return info(*metric).help;
    }
    const auto split = name.find("__");
    if (split == std::string_view::npos) {
        return {};
    }
    auto unit = name.substr(0, split);
    unit.remove_prefix(unit.find_last_of(".:") + 1);
    auto rest = name.substr(split + 2);
    const auto takePart = [&rest] {
        const auto part = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        return part;
    };
    auto text = std::string(translate(units, unit)) + ':';
    for (const auto word : wordsOf(takePart())) {
        text.append(" ").append(translate(words, word));
    }
    while (!rest.empty()) {
        text.append(", ").append(translate(suffixes, takePart()));
    }
    return text + '.';
}

std::string unitOfColumn(const CounterTable& counters, std::uint32_t column) {
    const auto& unit = counters.unit(column);
    return unit.empty() ? counterUnit(counters.name(column)) : unit;
}

} // namespace rafter
