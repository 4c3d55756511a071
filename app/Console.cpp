#include "app/Console.h"

#include "model/base/Utf8.h"
#include "model/export/document/Document.h"
#include "model/files/AtomicFile.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace rafter {
namespace {

bool isCapableTerminal(int file) {
    const char* terminal = std::getenv("TERM");
    return ::isatty(file) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::optional<std::size_t> terminalColumns() {
    winsize size{};
    if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
        return std::nullopt;
    }
    return size.ws_col;
}

bool isStandardOutput(const std::string& outputFile) {
    return outputFile.empty() || outputFile == "-";
}

class ProgressLine {
public:
    explicit ProgressLine(std::string label) : m_label(std::move(label)) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (m_shown) {
            std::fputs("\r\033[K", stderr);
        }
    }

    void show(double fraction) {
        const auto now = std::chrono::steady_clock::now();
        if (now - m_last > std::chrono::milliseconds(200)) {
            std::fprintf(stderr, "\r\033[K%s %d %%", m_label.c_str(),
                         static_cast<int>(fraction * 100));
            m_last = now;
            m_shown = true;
        }
    }

private:
    std::string m_label;
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
    bool m_shown = false;
};

} // namespace

bool useColour() {
    const char* noColour = std::getenv("NO_COLOR");
    return isCapableTerminal(STDOUT_FILENO) && (noColour == nullptr || *noColour == '\0');
}

std::string forTerminal(const Document& document, const std::string& outputFile) {
    return isStandardOutput(outputFile) ? toTerminalText(document, terminalColumns(), useColour())
                                        : toTerminalText(document, std::nullopt, false);
}

ExitCode printResult(std::string_view text, const std::string& outputFile) {
    if (!isStandardOutput(outputFile)) {
        const auto written = writeAtomically(outputFile, text);
        return written ? ExitCode::Done : printError(written.error());
    }
    const bool whole =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    // A reader that has seen enough, such as head, is no failure.
    if (whole || errno == EPIPE) {
        return ExitCode::Done;
    }
    return printError({.cause = "cannot write it: " + std::generic_category().message(errno),
                       .file = "standard output"});
}

void printMessage(std::string_view text) {
    std::string line;
    for (std::size_t begin = 0; begin <= text.size();) {
        const auto end = std::min(text.find('\n', begin), text.size());
        line += printableUtf8(text.substr(begin, end - begin)) + '\n';
        begin = end + 1;
    }
    std::fputs(line.c_str(), stderr);
}

ExitCode printError(const Error& error) {
    printMessage("rafter: " + error.message());
    return ExitCode::BadInput;
}

ExitCode exitCodeOf(const Result<ExitCode>& result) {
    return result ? *result : printError(result.error());
}

void printWarnings(std::string_view source, const std::vector<Warning>& warnings) {
    for (const auto& warning : warnings) {
        const auto times =
            warning.count > 1 ? " (" + std::to_string(warning.count) + " times)" : "";
        printMessage("warning: " + std::string(source) + ": " + warning.message + times);
    }
}

std::function<void(double)> progressLine(std::string_view label) {
    if (!isCapableTerminal(STDERR_FILENO)) {
        return {};
    }
    return [line = std::make_shared<ProgressLine>(printableUtf8(label))](double fraction) {
        line->show(fraction);
    };
}

} // namespace rafter
