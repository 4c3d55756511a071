#include "gpu/recorder/cupti/Libraries.h"
#include "gpu/recorder/injection/CuptiGpu.h"
#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/session/QuietThread.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <condition_variable>

namespace rafter::recorder {
namespace {

constexpr std::chrono::milliseconds tickInterval(100);

/// Calls Session::tick() until it is stopped.
class Ticker {
public:
    explicit Ticker(Session& session) {
        m_thread = quietThread([this, &session] {
            std::unique_lock lock(m_mutex);
            while (!m_wake.wait_for(lock, tickInterval, [this] { return m_stopped; })) {
                session.tick();
            }
        });
    }

    void stop() {
        {
            const std::scoped_lock lock(m_mutex);
            m_stopped = true;
        }
        m_wake.notify_one();
        m_thread.join();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_wake;
    bool m_stopped = false;
    std::thread m_thread;
};

std::atomic<Session*> session = nullptr;
Outbox* outbox = nullptr;
Ticker* ticker = nullptr;

/// On a thread of its own, since the exiting thread has lost its thread-local objects.
void endCountingAtExit() {
    if (auto* const ending = session.load()) {
        quietThread([ending] { ending->endCounting(); }).join();
    }
}

void finishAtExit() {
    if (auto* const ending = session.load()) {
        ticker->stop();
        ending->finish();
        session = nullptr;
    }
}

void detachAfterFork() {
    session = nullptr;
    outbox->abandon();
}

void reportFailure(const Error& error) {
    outbox->add([&](Batch& batch) { batch.failure = error.message(); });
}

Result<void> startSession(const std::filesystem::path& folder) {
    auto settings = loadSettings(folder);
    RAFTER_TRY(settings);
    auto filter = LaunchFilter::make(settings->filter);
    RAFTER_TRY(filter);
    const auto cupti = loadCupti();
    RAFTER_TRY(cupti);
    if (const auto able = checkCuptiHasCounters(*cupti);
        !able && settings->metrics.needsCounters()) {
        reportFailure(able.error());
    }
    auto& gpu = *new CuptiGpu;
    RAFTER_TRY(hookDriverCalls(gpu, settings->metrics.needsCode()));
    RAFTER_TRY(hookActivityRecords());
    outbox->add([&](Batch& batch) {
        batch.settings = {{"cuda_version", cudaVersionText(driverVersion())},
                          {"cupti_api_version", std::to_string(*cupti)}};
    });
    session =
        new Session(std::move(*settings), std::move(*filter), folder, gpu, openRanges(), *outbox);
    ticker = new Ticker(*session);
    std::atexit(finishAtExit);
    watchMainThread();
    return {};
}

/// Whatever goes wrong here, the program runs on.
void attach() {
    const char* folder = std::getenv(folderVariable);
    auto socket = folder == nullptr ? fail("not started by rafter-record") : connectTo(folder);
    if (!socket) {
        return;
    }
    outbox = new Outbox(std::move(*socket));
    pthread_atfork(nullptr, nullptr, detachAfterFork);
    if (const auto started = startSession(folder); !started) {
        reportFailure(started.error());
        outbox->add([](Batch& batch) { batch.last = true; });
    }
    outbox->send();
}

} // namespace

Session* activeSession() {
    return session;
}

void endCountingFirstAtExit() {
    std::atexit(endCountingAtExit);
}

void watchMainThread() {
    struct Watch {
        bool isMain = syscall(SYS_gettid) == getpid();

        ~Watch() {
            if (isMain) {
                endCountingAtExit();
            }
        }
    };
    static thread_local const Watch watch;
}

RangeTracker& openRanges() {
    static auto* const ranges = [] {
        const auto unlock = [] { openRanges().mutex().unlock(); };
        pthread_atfork([] { openRanges().mutex().lock(); }, unlock, unlock);
        return new RangeTracker;
    }();
    return *ranges;
}

} // namespace rafter::recorder

/// The driver calls this from cuInit, because CUDA_INJECTION64_PATH names this library.
extern "C" [[gnu::visibility("default")]] int InitializeInjection() {
    static std::once_flag once;
    std::call_once(once, rafter::recorder::attach);
    return 1;
}
