#include "gpu/recorder/cli/Console.h"

#include <unistd.h>

#include <ostream>
#include <sstream>

namespace rafter::recorder {
namespace {

constexpr std::chrono::milliseconds leastInterval(200);
constexpr std::string_view progressMark = "rafter-progress: ";
constexpr const char* clearLine = "\r\033[K";

} // namespace

Console::Console(std::ostream& stream, ProgressStyle style) : m_stream(stream), m_style(style) {
    if (style == ProgressStyle::Auto && isatty(STDERR_FILENO) == 0) {
        m_style = ProgressStyle::None;
    }
}

// Each line is written in one piece, so that the program's output cannot land inside it.
void Console::say(const std::string& message) {
    const std::string start = std::exchange(m_lineIsOpen, false) ? clearLine : "";
    m_stream << start + "rafter-record: " + message + '\n' << std::flush;
}

void Console::show(const Progress& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (m_style == ProgressStyle::None || progress == m_shown || now - m_shownAt < leastInterval) {
        return;
    }
    m_shown = progress;
    m_shownAt = now;
    if (m_style == ProgressStyle::Lines) {
        m_stream << std::string(progressMark) + std::to_string(progress.done) + ' ' +
                        std::to_string(progress.total) + ' ' + progress.text + '\n';
    } else {
        m_stream << clearLine + ("rafter-record: " + progress.text + '\r');
        m_lineIsOpen = true;
    }
    m_stream.flush();
}

void Console::relay(std::string_view text) {
    while (!text.empty()) {
        const auto start = m_style == ProgressStyle::Auto ? text.find(progressMark) : text.npos;
        if (start > 0) {
            m_stream << (std::exchange(m_lineIsOpen, false) ? clearLine : "")
                     << text.substr(0, start) << std::flush;
            text.remove_prefix(std::min(start, text.size()));
            continue;
        }
        const auto line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        std::istringstream fields(std::string(line.substr(progressMark.size())));
        Progress progress;
        std::getline(fields >> progress.done >> progress.total >> std::ws, progress.text);
        show(progress);
    }
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

} // namespace rafter::recorder
