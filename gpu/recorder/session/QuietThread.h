#pragma once

#include <pthread.h>

#include <csignal>
#include <thread>

namespace rafter::recorder {

/// Starts a thread on which none of the program's signals can land.
std::thread quietThread(auto work) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread thread(std::move(work));
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return thread;
}

} // namespace rafter::recorder
