#pragma once

#include "model/base/Result.h"

#include <optional>
#include <span>
#include <vector>

// The recorder and the workloads share this one use of CLI11, which is slow to compile.
namespace rafter {

struct OptionSyntax {
    enum class Kind : std::uint8_t {
        Value,
        Flag,
        Final, ///< A flag such as --help, after which nothing is read.
    };

    std::string names; ///< "-o,--output"
    Kind kind = Kind::Value;
};

/// A command line, sorted but not yet understood.
struct SortedArguments {
    struct Given {
        std::string name; ///< The long one, with its dashes.
        std::string value;
    };

    std::vector<Given> options; ///< In the order given, repeats included.
    std::optional<std::string> unknownOption;
    /// Starts after `--`, or at the first word that is no option.
    std::vector<std::string> command;
};

/// Fails if an option lacks its value.
Result<SortedArguments> sortArguments(std::span<const std::string> arguments,
                                      std::span<const OptionSyntax> syntax);

} // namespace rafter
