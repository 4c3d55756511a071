#pragma once

#include <string>
#include <string_view>

namespace rafter {

/// Nsight Compute's metric with one instance for each mnemonic. An opcode that it omits never ran.
inline constexpr std::string_view opcodeMetric = "sass__inst_executed_per_opcode";

/// The counter that holds one of its instances: "sass__inst_executed_per_opcode_LDG.sum".
inline std::string opcodeCounter(std::string_view mnemonic) {
    return std::string(opcodeMetric) + '_' + std::string(mnemonic) + ".sum";
}

/// The reverse; empty for any other counter.
inline std::string_view mnemonicOfCounter(std::string_view counter) {
    constexpr std::string_view suffix = ".sum";
    if (!counter.starts_with(opcodeMetric) || !counter.ends_with(suffix) ||
        counter.size() <= opcodeMetric.size() + suffix.size()) {
        return {};
    }
    counter.remove_prefix(opcodeMetric.size() + 1);
    counter.remove_suffix(suffix.size());
    return counter.find_first_of("_abcdefghijklmnopqrstuvwxyz") == std::string_view::npos ? counter
                                                                                          : "";
}

} // namespace rafter
