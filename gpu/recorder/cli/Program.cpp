#include "gpu/recorder/cli/Program.h"

#include "gpu/recorder/link/Spawn.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace rafter::recorder {
namespace {

/// SIGINT from kill() may or may not have reached the whole process group, and a second one would
/// cut the program's own clean-up short. So the program first gets this long to end.
constexpr std::chrono::seconds interruptGrace(2);

} // namespace

Result<void> Program::start(const std::vector<std::string>& command,
                            const std::map<std::string, std::string>& variables) {
    return spawn({command, variables}).map([this](pid_t id) { m_id = id; });
}

void Program::update() {
    if (int status = 0; !m_status && waitpid(m_id, &status, WNOHANG) == m_id) {
        m_status = status;
    }
    const int requests = StopSignals::count();
    if (m_status || requests == 0) {
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    m_stopRequestedAt = m_stopRequestedAt.value_or(now);
    const int number = StopSignals::toPassOn();
    const auto waited = now - *m_stopRequestedAt;
    if (requests > 1 && waited >= interruptGrace) {
        kill(m_id, SIGKILL);
    } else if (number != 0 && !m_passedOn && (number != SIGINT || waited >= interruptGrace)) {
        kill(m_id, number);
        m_passedOn = true;
    }
}

std::string Program::ending() const {
    const int status = m_status.value_or(0);
    if (WIFSIGNALED(status)) {
        return "was ended by signal " + std::to_string(WTERMSIG(status)) + " (" +
               strsignal(WTERMSIG(status)) + ')';
    }
    return "exited with status " + std::to_string(WEXITSTATUS(status));
}

int Program::exitStatus() const {
    const int status = m_status.value_or(0);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace rafter::recorder
