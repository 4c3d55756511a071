#pragma once

#include "gpu/recorder/cli/Options.h"
#include "gpu/recorder/link/Batch.h"

#include <chrono>
#include <iosfwd>

namespace rafter::recorder {

/// Messages and progress, on a stream that the recorded program writes to as well.
class Console {
public:
    /// The style Auto shows progress only if standard error is a terminal.
    Console(std::ostream& stream, ProgressStyle style);

    void say(const std::string& message);

    /// Skips what comes too soon after the last.
    void show(const Progress& progress);

    bool showsProgress() const { return m_style != ProgressStyle::None; }

    /// Passes on what a recorder with the style Lines has printed, in this console's own style.
    void relay(std::string_view text);

private:
    std::ostream& m_stream;
    ProgressStyle m_style;
    Progress m_shown;
    std::chrono::steady_clock::time_point m_shownAt;
    bool m_lineIsOpen = false;
};

/// "1 pass", "21 passes"
std::string counted(std::uint64_t count, const char* one, const char* many);

} // namespace rafter::recorder
