#pragma once

#include <csignal>
#include <map>

namespace rafter::recorder {

/// While this object lives, Ctrl+C and the like are counted and do not end the process. There can
/// be only one at a time.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    /// How many signals have asked the recorder to stop.
    static int count();

    /// The latest one; 0 if the terminal has sent it to the children as well.
    static int toPassOn();

private:
    std::map<int, struct sigaction> m_earlierActions;
};

} // namespace rafter::recorder
