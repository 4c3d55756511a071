#include "gpu/recorder/session/Session.h"

#include <algorithm>

namespace rafter::recorder {
namespace {

// Records are sent whenever the program waits for the GPU, so that a crash loses nothing that had
// finished. This allowance keeps that from slowing a program that waits all the time.
constexpr int mostDeliveriesAtOnce = 16;
constexpr int deliveriesPerTick = 1;

/// How long a process that exits waits for kernels that still run.
constexpr std::chrono::seconds exitPatience(1);

} // namespace

Session::Session(Settings settings, LaunchFilter filter, std::filesystem::path folder, Gpu& gpu,
                 const RangeTracker& ranges, Outbox& outbox)
    : m_settings(std::move(settings)), m_folder(std::move(folder)), m_gpu(gpu), m_outbox(outbox),
      m_ranges(ranges), m_host(outbox), m_log(gpu, ranges, std::move(filter), outbox),
      m_budget(m_settings, gpu, m_host, outbox), m_steps(m_settings, gpu, m_log, outbox, m_budget),
      m_deliveriesLeft(mostDeliveriesAtOnce) {
    m_log.setProfiling(m_settings.profileFromStart);
    m_outbox.add([&](Batch& batch) { batch.originNs = gpu.nowNs(); });
    postOpenRanges();
}

Session::Ticket Session::enter(const Call& call) {
    Ticket ticket{.context = call.context};
    if (!m_steps.hasFallenBack()) {
        ticket.pass = std::unique_lock(m_steps.mutex());
    }
    ticket.note = m_log.note(call, ticket.pass && m_steps.hidesCalls());
    if (m_settings.metrics.needsCounters() && call.context != nullptr) {
        auto& counting = countingOf(call.context, call.device);
        if (!m_steps.hasFallenBack() && call.kind != Call::Kind::Transfer) {
            m_steps.beforeLaunch(ticket.note, call.context, counting.access());
        }
        ticket.sharedGate = std::shared_lock(counting.access().gate());
        if (m_steps.hasFallenBack() && call.kind != Call::Kind::Transfer && m_captures == 0 &&
            !m_hasEndedCounting && counting.needsTurn(ticket.note)) {
            count(call, counting, ticket);
        }
    }
    m_log.expect(ticket.note);
    if (ticket.note.recorded && call.kind != Call::Kind::Transfer) {
        m_hasNewWork = true;
    }
    // Within a pass, the kernels must reach the GPU in the order in which they were counted.
    if (ticket.pass && (!ticket.note.measured || ticket.counting != nullptr)) {
        ticket.pass.unlock();
    }
    return ticket;
}

void Session::count(const Call& call, Counting& counting, Ticket& ticket) {
    // The gate stays closed until the launch is made, so that no other thread opens a window
    // which the launch would then slip into.
    ticket.sharedGate.unlock();
    ticket.exclusiveGate = std::unique_lock(counting.access().gate());
    if (m_captures == 0) {
        counting.beforeLaunch(call, ticket.note);
        ticket.counting = ticket.note.measured ? &counting : nullptr;
    }
}

void Session::leave(Ticket ticket, bool succeeded) {
    m_log.settle(ticket.note.correlation, succeeded);
    if (ticket.counting != nullptr) {
        ticket.counting->afterLaunch(ticket.note, succeeded);
    } else if (ticket.pass && !succeeded) {
        ticket.sharedGate.unlock();
        m_steps.interrupt();
    } else if (ticket.note.kind == Call::Kind::Graph && ticket.note.recorded && m_captures == 0 &&
               m_log.filterIsCounting()) {
        // A graph's kernels are counted when their records come, which must be before the next
        // launch is.
        m_gpu.synchronize(ticket.context);
        deliver();
    }
}

void Session::setProfiling(bool on, Context context, std::uint32_t device) {
    m_log.setProfiling(on);
    postOpenRanges();
    if (!m_settings.metrics.needsCounters() || m_captures > 0) {
        return;
    }
    if (!on) {
        pauseCounting();
    } else if (context != nullptr) {
        auto& counting = countingOf(context, device);
        const std::scoped_lock gate(counting.access().gate());
        counting.prepare();
    }
}

void Session::pauseCounting() {
    for (auto* counting : allCountings()) {
        const std::scoped_lock gate(counting->access().gate());
        counting->pause();
    }
}

void Session::postOpenRanges() {
    if (recordsHost()) {
        for (const auto& range : m_ranges.allOpen()) {
            m_host.open(range);
        }
    }
}

void Session::addCall(std::string_view function, std::uint32_t correlation, Interval time) {
    if (recordsHost()) {
        m_host.addCall(function, correlation, time);
    }
}

OpenRange Session::openRange(const std::string& name,
                             const std::function<OpenRange(std::int64_t)>& open) {
    if (!m_steps.hasFallenBack() && m_steps.isStep(name)) {
        const std::scoped_lock lock(m_steps.mutex());
        m_steps.beginStep(m_captures == 0);
    }
    auto range = open(m_gpu.nowNs());
    if (recordsHost()) {
        m_host.open(range);
    }
    return range;
}

void Session::rangeClosed(const OpenRange& range) {
    m_host.close(range, m_gpu.nowNs());
    if (!m_steps.hasFallenBack() && m_steps.isStep(range.name)) {
        const std::scoped_lock lock(m_steps.mutex());
        m_steps.endStep();
    }
}

void Session::captureBegins() {
    const std::scoped_lock lock(m_steps.mutex());
    m_steps.interrupt();
    if (m_captures++ == 0) {
        pauseCounting();
    }
}

void Session::captureEnded() {
    const std::scoped_lock lock(m_steps.mutex());
    m_captures = std::max(m_captures - 1, 0);
}

void Session::synchronized() {
    // A built-in workload does not crash, and the gaps between its steps should be its own.
    if (m_settings.keepCounterSteps && m_deliveriesLeft > 0 && !m_log.isReplaying() &&
        m_hasNewWork.exchange(false)) {
        --m_deliveriesLeft;
        deliver();
    }
}

void Session::contextEnds(Context context) {
    Counting* counting = nullptr;
    {
        const std::scoped_lock lock(m_countingsMutex);
        if (const auto entry = m_countingOfContext.extract(context)) {
            counting = entry.mapped();
        }
    }
    if (counting != nullptr) {
        counting->stopPlanning();
        const std::scoped_lock lock(m_steps.mutex());
        m_steps.forget(counting->access());
        const std::scoped_lock gate(counting->access().gate());
        counting->pause();
        counting->access().close();
    }
    deliver();
}

void Session::tick() {
    m_deliveriesLeft = std::min(m_deliveriesLeft + deliveriesPerTick, mostDeliveriesAtOnce);
    for (auto* counting : allCountings()) {
        const std::unique_lock gate(counting->access().gate(), std::try_to_lock);
        if (gate && m_captures == 0) {
            counting->tick();
        }
    }
    if (!m_log.isReplaying()) {
        m_gpu.flushRecords(false);
    }
    m_outbox.send();
}

void Session::endCounting() {
    m_hasEndedCounting = true;
    for (auto* counting : allCountings()) {
        counting->stopPlanning();
        // A thread that is in the middle of a launch must not keep the process from ending.
        std::unique_lock gate(counting->access().gate(), std::try_to_lock);
        for (const auto deadline = std::chrono::steady_clock::now() + exitPatience;
             !gate && !gate.try_lock() && std::chrono::steady_clock::now() < deadline;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        if (gate) {
            counting->pause();
        }
    }
}

void Session::finish() {
    const auto deadline = std::chrono::steady_clock::now() + exitPatience;
    m_gpu.flushRecords(false);
    while (m_log.awaitsKernels() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        m_gpu.flushRecords(false);
    }
    m_gpu.flushRecords(true);
    // A thread that is in the middle of a launch must not keep the process from ending.
    if (const std::unique_lock lock(m_steps.mutex(), std::try_to_lock); lock) {
        m_steps.finish();
    }
    endCounting();
    for (auto* counting : allCountings()) {
        if (const std::unique_lock gate(counting->access().gate(), std::try_to_lock); gate) {
            counting->access().close();
        }
    }
    m_log.finish(m_settings);
    m_outbox.add([](Batch& batch) { batch.last = true; });
    m_outbox.send();
}

Counting& Session::countingOf(Context context, std::uint32_t device) {
    const std::scoped_lock lock(m_countingsMutex);
    auto& counting = m_countingOfContext[context];
    if (counting == nullptr) {
        m_countings.push_back(std::make_unique<Counting>(
            Counting::Surroundings{m_settings, m_gpu, m_log, m_outbox, m_budget}, context, device,
            DeviceLock(m_folder / m_gpu.describe(device).uuid)));
        counting = m_countings.back().get();
    }
    return *counting;
}

std::vector<Counting*> Session::allCountings() {
    const std::scoped_lock lock(m_countingsMutex);
    std::vector<Counting*> countings;
    countings.reserve(m_countingOfContext.size());
    for (const auto& [context, counting] : m_countingOfContext) {
        countings.push_back(counting);
    }
    return countings;
}

void Session::deliver() {
    m_gpu.flushRecords(false);
    m_outbox.send();
}

} // namespace rafter::recorder
