#include "app/manual/ManPage.h"

#include "app/manual/OptionSyntax.h"
#include "model/base/Version.h"

#include <fmt/format.h>

namespace rafter {
namespace {

constexpr std::string_view description = R"(.SH DESCRIPTION
Rafter shows where a GPU program spends its time, what holds each kernel back, and what changed
between two runs.
It reads Nsight Compute and Nsight Systems output, PyTorch traces, nvprof logs and its own
recordings.
Only recording needs a GPU, and only the window needs a display.
.PP
A profile may be a file, compressed with gzip or zstd or not, a folder, or \fB\-\fR for standard
input.
Results go to standard output, and messages to standard error.
)";

constexpr std::string_view ending = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A regression was found, or a target was missed.
.TP
.B 2
Wrong usage, input that cannot be read or compared, or output that cannot be written.
.TP
.B 3
Recording failed.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
These lie under the prefix of the installation, such as \fI/usr\fR.
.TP
.I bin/rafter\-record
What \fBrafter record\fR runs.
It takes the same options, and needs no Qt.
.TP
.I share/rafter/samples
Profiles to try.
.TP
.I share/doc/rafter
The full manual.
)";

/// Keeps `text` from being read as roff, and its quotes and dashes fit for pasting into a shell.
std::string roffEscaped(std::string_view text) {
    std::string roff = "\\&";
    for (const char symbol : text) {
        switch (symbol) {
        case '\\':
            roff += "\\e";
            break;
        case '-':
            roff += "\\-";
            break;
        case '\'':
            roff += "\\(aq";
            break;
        case '`':
            roff += "\\(ga";
            break;
        case '\n':
            roff += "\n\\&";
            break;
        default:
            roff += symbol;
        }
    }
    return roff;
}

std::string usageOf(const Option& option) {
    if (isPositional(option)) {
        return fmt::format("\\fI{}\\fR{}", roffEscaped(option.names),
                           isRepeatable(option) ? "..." : "");
    }
    auto text = fmt::format("{}", fmt::join(spellings(option), ", "));
    text = "\\fB" + roffEscaped(text) + "\\fR";
    return option.valueName.empty() ? text
                                    : text + " \\fI" + roffEscaped(option.valueName) + "\\fR";
}

std::string synopsisOf(const Command& command) {
    auto text = "\\fB" + programOf(command) + "\\fR [\\fIOPTIONS\\fR]";
    for (const auto& option : command.options) {
        if (isPositional(option)) {
            const auto usage =
                (valueKind(option) == ValueKind::Program ? "\\-\\- " : "") + usageOf(option);
            text += option.required ? ' ' + usage : " [" + usage + ']';
        } else if (option.required) {
            auto shortest = option;
            shortest.names = spellings(option).front();
            text += ' ' + usageOf(shortest);
        }
    }
    return text + "\n.br\n";
}

std::string sectionOf(const Command& command) {
    auto text = fmt::format(".SS {}\n{}\n", programOf(command), roffEscaped(command.summary));
    for (const auto& option : command.options) {
        text += fmt::format(".TP\n{}\n{}\n", usageOf(option), roffEscaped(helpWithChoices(option)));
    }
    text += ".PP\nExamples:\n";
    for (const auto& example : command.examples) {
        text += ".IP \"\" 4\n" + roffEscaped(example) + "\n.PD 0\n";
    }
    return text + ".PD\n";
}

} // namespace

std::string manPage(const std::vector<Command>& commands) {
    auto text = fmt::format(".TH RAFTER 1 \"\" \"Rafter {}\" \"User Commands\"\n.nh\n.ad l\n"
                            ".SH NAME\nrafter \\- find what to fix first in a GPU program\n"
                            ".SH SYNOPSIS\n",
                            version());
    for (const auto& command : commands) {
        text += synopsisOf(command);
    }
    text += description;
    text += ".SH COMMANDS\nEvery command takes \\fB\\-\\-help\\fR.\n"
            "\\fBrafter \\-\\-version\\fR shows the version.\n";
    for (const auto& command : commands) {
        text += sectionOf(command);
    }
    return text.append(ending);
}

} // namespace rafter
