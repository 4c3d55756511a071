#pragma once

#include "app/command/Command.h"

namespace rafter {

/// What a shell should offer for an option's value, or for a positional argument.
enum class ValueKind { None, Text, Choice, File, Folder, Program };

ValueKind valueKind(const Option& option);

bool isPositional(const Option& option);
bool isRepeatable(const Option& option);

/// "-o,--output" gives "-o" and "--output".
std::vector<std::string> spellings(const Option& option);

/// "The output: table, csv, json".
std::string helpWithChoices(const Option& option);

/// "rafter diff", or "rafter" for the window.
std::string programOf(const Command& command);

/// The command's options, followed by the --help that the parser adds.
std::vector<Option> optionsWithHelp(const Command& command);

} // namespace rafter
