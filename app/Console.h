#pragma once

#include "app/command/Command.h"
#include "model/base/Result.h"
#include "model/profile/Profile.h"

#include <functional>

namespace rafter {

struct Document;

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool useColour();

/// The document as text: coloured and fitted if it goes to a terminal rather than `outputFile`.
std::string forTerminal(const Document& document, const std::string& outputFile);

/// Writes a result atomically to `outputFile`, or to standard output if that is empty or "-".
ExitCode printResult(std::string_view text, const std::string& outputFile = {});

/// Writes a line to standard error.
void printMessage(std::string_view text);

/// Prints the error, and returns ExitCode::BadInput.
ExitCode printError(const Error& error);

/// The code, or that of printError().
ExitCode exitCodeOf(const Result<ExitCode>& result);

void printWarnings(std::string_view source, const std::vector<Warning>& warnings);

/// Shows progress on standard error if that is a terminal, and clears it when destroyed.
std::function<void(double)> progressLine(std::string_view label);

} // namespace rafter
