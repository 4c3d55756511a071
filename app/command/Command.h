#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rafter {

enum class ExitCode { Done = 0, Regression = 1, BadInput = 2, RecordingFailed = 3 };

struct Option {
    /// "-o,--output", or "FILE" for a positional argument.
    std::string names;
    /// "N" or "REGEX"; FILE, DIR and OUT complete as paths. Empty for a flag.
    std::string valueName;
    std::string help;
    /// A vector takes repeats of an option, or all remaining positional arguments.
    std::variant<bool*, std::string*, std::optional<double>*, std::optional<std::size_t>*,
                 std::vector<std::string>*>
        target;
    std::vector<std::string> choices;
    bool required = false;
};

/// A subcommand as data: the parser, the help, the man page and the completions all read it.
struct Command {
    std::string name; ///< Empty for the window.
    std::string summary;
    std::vector<Option> options;
    std::vector<std::string> examples;
    /// Owns whatever the options point to.
    std::function<ExitCode()> run;
    /// If set, gets the arguments after the command's name as they are, instead of `run`.
    std::function<ExitCode(const std::vector<std::string>&)> passThrough;
};

/// Every command, in the order of the help.
std::vector<Command> allCommands();

/// Parses the arguments and runs the command that they name.
ExitCode runCommandLine(int argc, char** argv);

} // namespace rafter
