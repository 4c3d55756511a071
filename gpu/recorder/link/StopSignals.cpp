#include "gpu/recorder/link/StopSignals.h"

#include <atomic>

namespace rafter::recorder {

namespace {

std::atomic<int> requests = 0;
std::atomic<int> signalToPassOn = 0;

void onSignal(int number, siginfo_t* sender, void*) {
    if (number == SIGINT || number == SIGTERM || number == SIGHUP) {
        signalToPassOn = number == SIGINT && sender->si_code == SI_KERNEL ? 0 : number;
        ++requests;
    }
}

} // namespace

StopSignals::StopSignals() {
    requests = 0;
    // SIGCHLD only wakes the recorder. SIGXFSZ and SIGPIPE become errors of the write that caused
    // them. Unlike ignoring a signal, a handler is not passed on to the program.
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGXFSZ, SIGPIPE}) {
        auto& earlier = m_earlierActions[number];
        sigaction(number, nullptr, &earlier);
        const bool underNohup = number == SIGHUP && earlier.sa_handler == SIG_IGN;
        if (!underNohup) {
            struct sigaction action{};
            action.sa_sigaction = onSignal;
            action.sa_flags = SA_SIGINFO | SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

StopSignals::~StopSignals() {
    for (const auto& [number, action] : m_earlierActions) {
        sigaction(number, &action, nullptr);
    }
}

int StopSignals::count() {
    return requests;
}

int StopSignals::toPassOn() {
    return signalToPassOn;
}

} // namespace rafter::recorder
