#pragma once

#include "gpu/recorder/link/StopSignals.h"
#include "model/base/Result.h"

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>
#include <vector>

namespace rafter::recorder {

/// The recorded program. While this object lives, Ctrl+C and the like stop the program and not the
/// recorder; a second one kills it. There can be only one at a time.
class Program {
public:
    /// `variables` are added to the recorder's own environment.
    Result<void> start(const std::vector<std::string>& command,
                       const std::map<std::string, std::string>& variables);

    /// Passes signals on, and notices the program's end. Does not block.
    void update();

    bool hasEnded() const { return m_status.has_value(); }
    bool hasSucceeded() const { return m_status == 0; }

    /// "exited with status 1", "was ended by signal 11 (Segmentation fault)"
    std::string ending() const;
    /// As a shell gives it: 128 more than the signal that ended it.
    int exitStatus() const;

private:
    pid_t m_id = 0;
    std::optional<int> m_status;
    StopSignals m_signals;
    std::optional<std::chrono::steady_clock::time_point> m_stopRequestedAt;
    bool m_passedOn = false;
};

} // namespace rafter::recorder
