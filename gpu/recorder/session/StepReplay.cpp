#include "gpu/recorder/session/StepReplay.h"

#include "gpu/recorder/session/KernelReplay.h"

#include <fnmatch.h>

namespace rafter::recorder {
namespace {

/// Compiling and autotuning change the first few repetitions.
constexpr int mostChanges = 8;
constexpr int mostAttempts = 3;
constexpr const char* changesKernels = "does not launch the same kernels each time";

} // namespace

StepReplay::StepReplay(const Settings& settings, Gpu& gpu, LaunchLog& log, Outbox& outbox,
                       TimeBudget& budget)
    : m_settings(settings), m_gpu(gpu), m_log(log), m_outbox(outbox), m_budget(budget),
      m_phase(settings.stepRange.empty() || !settings.metrics.needsCounters() ? Phase::FallenBack
                                                                              : Phase::Learning) {}

bool StepReplay::hidesCalls() const {
    return !m_settings.keepCounterSteps && m_repetitions >= m_settings.timedSteps;
}

bool StepReplay::isStep(const std::string& rangeName) const {
    return rangeName == m_settings.stepRange ||
           fnmatch(m_settings.stepRange.c_str(), rangeName.c_str(), 0) == 0;
}

void StepReplay::beginStep(bool mayMeasure) {
    if (m_depth++ > 0) {
        return;
    }
    m_current = {};
    m_counts = m_log.isProfiling() && mayMeasure;
    m_stepStartNs = m_gpu.nowNs();
    if (!m_counts || m_phase != Phase::Measuring) {
        return;
    }
    // Unfinished passes give nothing, so only a budget that the user has set cuts them short.
    if (!m_settings.budgetSeconds || m_budget.allows(0)) {
        startPass();
        return;
    }
    const std::scoped_lock gate(m_expected.access->gate());
    m_expected.access->release();
    setTracing(true);
    m_phase = Phase::Done;
}

void StepReplay::endStep() {
    const bool isOutermost = m_depth == 1;
    m_depth = std::max(m_depth - 1, 0);
    if (!isOutermost) {
        return;
    }
    if (isInPass()) {
        endPass();
        m_budget.spendSince(std::min(m_stepStartNs + m_plainStepNs, m_gpu.nowNs()));
    } else if (m_counts && m_phase == Phase::Learning && !m_current.shapes.empty()) {
        m_plainStepNs = m_gpu.nowNs() - m_stepStartNs;
        learn();
    }
    m_repetitions += m_current.shapes.empty() || !m_log.isProfiling() ? 0 : 1;
}

void StepReplay::beforeLaunch(CallNote& note, Context context, CounterAccess& access) {
    const auto position = m_current.shapes.size();
    if (m_depth > 0) {
        if (note.kind == Call::Kind::Graph) {
            m_current.obstacle = "launches a CUDA graph";
        } else if (m_log.isCommunication(note.shape)) {
            m_current.obstacle = "launches communication kernels";
        } else if (position > 0 && context != m_current.context) {
            m_current.obstacle = "uses several GPUs or contexts";
        }
        m_current.shapes.push_back(note.shape);
        m_current.context = context;
        m_current.access = &access;
        if (note.shape != none && note.recorded) {
            note.group = m_log.groupInStep(position, note.shape);
        }
    }
    if (isInPass() && (position >= m_expected.shapes.size() || context != m_expected.context ||
                       note.shape != m_expected.shapes[position])) {
        interrupt();
    }
    if (isInPass() && m_settings.flushCaches) {
        if (const auto flushed = m_counters->flushCaches(); !flushed) {
            const std::scoped_lock gate(access.gate());
            abandonPasses(flushed.error());
        }
    }
    note.measured = isInPass();
    if (!isInPass()) {
        setTracing(true);
    }
}

void StepReplay::interrupt() {
    m_counts = false;
    if (isInPass()) {
        const std::scoped_lock gate(m_expected.access->gate());
        abandonPasses(std::nullopt);
    }
}

void StepReplay::forget(const CounterAccess& access) {
    if (m_phase == Phase::Measuring && m_expected.access == &access) {
        const std::scoped_lock gate(m_expected.access->gate());
        abandonPasses(std::nullopt);
    }
}

void StepReplay::finish() {
    const bool unfinished = m_phase == Phase::Learning || m_phase == Phase::Measuring;
    if (m_phase == Phase::Measuring) {
        const auto passes = m_expected.access->plan().passes;
        m_outbox.warn("too_few_steps",
                      "There are no counters: the program ended after " +
                          std::to_string(m_repetitions) + " repetitions of \"" +
                          m_settings.stepRange + "\", " +
                          (passes == 0 ? "before the first pass. Repeat it once more for each pass"
                                       : "and " + std::to_string(passes - m_passesDone) +
                                             " more were needed. Repeat it more often") +
                          ", or leave out --step.");
    } else if (unfinished && m_log.hasRecordedKernels()) {
        m_outbox.warn(m_repetitions == 0 ? "step_not_found" : "too_few_steps",
                      "There are no counters: an NVTX range named \"" + m_settings.stepRange +
                          "\" launched kernels " + std::to_string(m_repetitions) +
                          " times, and --step needs " + std::to_string(m_settings.timedSteps) +
                          " equal repetitions and then one for each pass.");
    }
    if (isInPass()) {
        const std::scoped_lock gate(m_expected.access->gate());
        std::ignore = std::exchange(m_counters, nullptr)->stop();
    }
    m_phase = Phase::Done;
}

void StepReplay::learn() {
    if (m_current == m_expected) {
        ++m_equalInARow;
    } else {
        m_expected = m_current;
        m_equalInARow = 1;
        ++m_changes;
    }
    if (m_equalInARow < m_settings.timedSteps) {
        if (m_changes > mostChanges) {
            fallBack(changesKernels);
        }
    } else if (m_expected.obstacle.empty()) {
        m_phase = Phase::Measuring;
    } else {
        fallBack(m_expected.obstacle);
    }
}

void StepReplay::startPass() {
    auto& access = *m_expected.access;
    const std::scoped_lock gate(access.gate());
    auto* counters = access.begin();
    if (counters == nullptr) {
        m_phase = Phase::Done;
        return;
    }
    // Untraced launches take their registers and shared memory from the records so far.
    m_gpu.synchronize(m_expected.context);
    m_gpu.flushRecords(false);
    setTracing(false);
    Result<void> ready;
    if (m_passesDone == 0) {
        // The first flush loads a module, which must not happen inside a pass.
        ready = (m_settings.flushCaches ? counters->flushCaches() : ready).and_then([&] {
            return counters->configure(Replay::ByCaller,
                                       m_expected.shapes.size() * kernelsPerLaunch());
        });
    }
    if (ready = ready.and_then([&] { return counters->start(); }); ready) {
        m_counters = counters;
    } else {
        abandonPasses(ready.error());
    }
}

void StepReplay::endPass() {
    auto& access = *m_expected.access;
    const std::scoped_lock gate(access.gate());
    if (m_current.shapes.size() != m_expected.shapes.size()) {
        abandonPasses(std::nullopt);
        return;
    }
    auto& counters = *std::exchange(m_counters, nullptr);
    const auto complete = counters.stop();
    if (!complete) {
        abandonPasses(complete.error());
        return;
    }
    const auto passes = std::max(access.plan().passes, ++m_passesDone);
    m_outbox.report({m_passesDone, passes,
                     "pass " + std::to_string(m_passesDone) + " of " + std::to_string(passes)});
    if (!*complete) {
        return;
    }
    auto rows = readRows(counters, m_expected.shapes.size() * kernelsPerLaunch());
    if (!rows) {
        abandonPasses(rows.error());
        return;
    }
    postCounters(std::move(*rows));
    access.release();
    setTracing(true);
    m_phase = Phase::Done;
    m_outbox.send();
}

void StepReplay::postCounters(std::vector<std::vector<double>> rows) {
    for (std::size_t position = 0; position < m_expected.shapes.size(); ++position) {
        const auto shape = m_expected.shapes[position];
        m_log.addCounters(shape, m_log.groupInStep(position, shape), m_expected.access->plan(),
                          std::move(rows[(position + 1) * kernelsPerLaunch() - 1]));
    }
}

void StepReplay::abandonPasses(const std::optional<Error>& error) {
    if (isInPass()) {
        std::ignore = std::exchange(m_counters, nullptr)->stop();
    }
    m_expected.access->release();
    setTracing(true);
    m_phase = Phase::Learning;
    m_passesDone = 0;
    m_equalInARow = 0;
    m_counts = false;
    if (error) {
        fallBack("could not be measured (" + error->cause + ')');
    } else if (++m_attempts >= mostAttempts) {
        fallBack(changesKernels);
    }
}

void StepReplay::fallBack(const std::string& reason) {
    m_phase = Phase::FallenBack;
    m_outbox.warn("step_unfit", "The range \"" + m_settings.stepRange + "\" " + reason +
                                    ", so its kernels were counted one by one instead.");
}

void StepReplay::setTracing(bool on) {
    if (std::exchange(m_tracing, on) == on) {
        return;
    }
    if (on) {
        m_log.resumeTracing();
    } else {
        m_log.pauseTracing();
    }
}

} // namespace rafter::recorder
