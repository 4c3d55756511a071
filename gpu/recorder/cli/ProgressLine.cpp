#include "gpu/recorder/cli/ProgressLine.h"

#include <unistd.h>

#include <ostream>

namespace rafter::recorder {
namespace {

constexpr std::chrono::milliseconds leastInterval(200);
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
        m_stream << "rafter-progress: " + std::to_string(progress.done) + ' ' +
                        std::to_string(progress.total) + ' ' + progress.text + '\n';
    } else {
        m_stream << clearLine + ("rafter-record: " + progress.text + '\r');
        m_lineIsOpen = true;
    }
    m_stream.flush();
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

} // namespace rafter::recorder
