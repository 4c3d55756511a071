#include "gpu/recorder/session/Counting.h"

#include "gpu/recorder/session/CodeReplay.h"

namespace rafter::recorder {

namespace {

// What each step may take, on an H100. One that the budget cannot pay for is not begun.
constexpr double firstWindowSeconds = 3;
constexpr double windowSeconds = 0.6;
constexpr double samplingSeconds = 0.5;

constexpr std::uint64_t launchesBetweenLooks = 32;
constexpr std::int64_t idleWindowNs = 1'000'000'000;

} // namespace

Counting::Counting(const Surroundings& around, Context context, std::uint32_t device,
                   DeviceLock lock)
    : m_around(around), m_context(context), m_device(device),
      m_access(around.gpu.counters(context, device, around.settings.metrics), std::move(lock),
               around.outbox),
      m_replayChoice(around.settings, around.gpu, around.log.ledger(), around.budget, context,
                     device),
      m_rotation(around.gpu, around.log, around.outbox, m_access, context, device),
      m_sampling(around.gpu, around.log, around.outbox, m_access, context, device) {}

bool Counting::needsTurn(const CallNote& note) {
    const std::scoped_lock lock(m_choiceMutex);
    planEarly(note);
    return m_rotation.isOpen() || choose(note) != Step::Nothing;
}

void Counting::beforeLaunch(const Call& call, CallNote& note) {
    m_launchStartNs = m_around.gpu.nowNs();
    const bool fitsWindow =
        note.kind == Call::Kind::Kernel && !m_around.log.isCommunication(note.shape) &&
        !(m_around.settings.method == CountingMethod::Auto && m_around.log.talksToPeers());
    if (m_rotation.isOpen() &&
        (!fitsWindow || m_rotation.isComplete(note.shape) || !m_around.budget.allows(0))) {
        m_rotation.close();
    }
    m_sampling.advance();
    switch (m_rotation.isOpen() ? Step::Nothing : choose(note)) {
    case Step::Replay:
        startReplay(call, note);
        break;
    case Step::Rotate:
        openWindow();
        break;
    case Step::Burst:
        // A short program may have no launch but this one. Later bursts can afford to miss some.
        m_sampling.startBurst(!m_sampling.hasBegun());
        break;
    default:
        break;
    }
    if (m_rotation.isOpen()) {
        m_rotation.add(note.shape);
        note.measured = true;
    }
    if (!note.measured) {
        m_around.budget.spendSince(m_launchStartNs);
    }
}

void Counting::afterLaunch(const CallNote& note, bool launched) {
    auto replay = std::exchange(m_replay, std::nullopt);
    if (!replay) {
        if (!launched) {
            m_rotation.takeBackLast();
            m_rotation.close();
        }
        m_around.budget.spendSince(m_launchStartNs);
        return;
    }
    if (replay->finish(note, launched)) {
        ++m_replaysDone;
        m_around.outbox.report({m_replaysDone, 0, std::to_string(m_replaysDone) + " measured"});
    }
    m_around.log.setClaimed(note.shape, launched);
    // CUPTI never completes a replayed kernel's record, which would hold back all later ones.
    m_around.gpu.flushRecords(true);
    m_around.log.endReplay();
    m_around.outbox.send();
    m_replayChoice.addReplay(note.shape, m_around.budget.spendSince(m_launchStartNs));
}

void Counting::prepare() {
    if (m_around.settings.method == CountingMethod::Sample && !m_sampling.hasBegun() &&
        m_around.budget.allows(samplingSeconds)) {
        const TimeBudget::Charge charge(m_around.budget);
        m_sampling.prepareBurst(true);
    }
}

void Counting::tick() {
    m_sampling.advance();
    const bool isIdle =
        m_rotation.isOpen() && m_around.gpu.nowNs() - m_launchStartNs > idleWindowNs;
    if (isIdle || ((m_rotation.isOpen() || m_sampling.holdsCounters()) && m_access.isWanted())) {
        m_rotation.close();
        m_rotation.post();
        m_sampling.stop();
    }
    m_access.releaseIfWanted();
}

void Counting::pause() {
    const TimeBudget::Charge charge(m_around.budget);
    m_rotation.close();
    m_rotation.post();
    stopSampling();
}

void Counting::planEarly(const CallNote& note) {
    const auto& settings = m_around.settings;
    const bool mayRotate =
        !settings.replaysEverything() &&
        (settings.method == CountingMethod::Rotate ||
         (settings.method == CountingMethod::Auto && !m_around.log.talksToPeers()));
    if (m_hasPlannedEarly || !mayRotate || note.kind != Call::Kind::Kernel ||
        m_around.log.ledger().account(note.shape).calls < 2) {
        return;
    }
    m_hasPlannedEarly = true;
    const TimeBudget::Charge charge(m_around.budget);
    // What fails here fails again when the counters are taken, and is reported then.
    if (auto chip = m_around.gpu.openChip(m_device)) {
        m_rotation.earlyTurns().start(std::move(*chip), settings.metrics);
    }
}

Counting::Step Counting::choose(const CallNote& note) {
    if (m_sampling.isReady()) {
        return Step::Advance;
    }
    if (!note.recorded || m_access.hasGivenUp()) {
        return Step::Nothing;
    }
    const auto& settings = m_around.settings;
    auto& budget = m_around.budget;
    const bool isOwnLaunch =
        note.kind == Call::Kind::Kernel && !m_around.log.isCommunication(note.shape);
    if (settings.replaysEverything()) {
        const bool isSafe =
            settings.method == CountingMethod::Replay || !m_around.log.talksToPeers();
        return isOwnLaunch && isSafe && m_around.log.wantsCounters(note.shape) && budget.allows(0)
                   ? Step::Replay
                   : Step::Nothing;
    }
    if (settings.method == CountingMethod::Rotate) {
        return isOwnLaunch && wantsWindow() ? Step::Rotate : Step::Nothing;
    }
    // Replay and rotation both hold each launch until its kernel ends. One that waits for a peer,
    // or for a later launch, would then wait for ever.
    if (settings.method == CountingMethod::Auto && isOwnLaunch && !m_around.log.talksToPeers()) {
        if (wantsReplay(note)) {
            return Step::Replay;
        }
        const bool replayServes = !m_rotation.hasBegun() && m_replayChoice.isInUse();
        if (!replayServes && wantsWindow()) {
            return Step::Rotate;
        }
        // To sample until a window opens would cost the rotation its session.
        if (m_around.log.ledger().position() < m_windowStart) {
            return Step::Nothing;
        }
        if (replayServes && (!m_around.log.wantsCounters(note.shape) ||
                             m_around.log.ledger().account(note.shape).calls > 1)) {
            return Step::Nothing;
        }
    }
    return m_sampling.wantsBurst() && budget.allows(samplingSeconds) ? Step::Burst : Step::Nothing;
}

bool Counting::wantsReplay(const CallNote& note) {
    if (m_rotation.hasBegun()) {
        return false;
    }
    m_replayChoice.update();
    return m_around.log.wantsCounters(note.shape) && m_replayChoice.includes(note.shape) &&
           m_around.budget.allows(m_replayChoice.costSeconds());
}

bool Counting::wantsWindow() {
    const auto& ledger = m_around.log.ledger();
    if (!ledger.hasSettled() || ledger.position() < m_nextWindowLook) {
        return false;
    }
    // The first look is taken with the GPU idle, so that the times of all launches so far are in.
    if (m_nextWindowLook == 0) {
        return true;
    }
    const auto turn = m_rotation.nextTurn();
    if (!turn || !affordsWindow()) {
        m_nextWindowLook = ledger.position() + launchesBetweenLooks;
        m_windowStart = 0;
        return false;
    }
    // A window is put off only once, in case the program does not repeat as foreseen.
    m_windowStart =
        m_windowStart > 0 ? m_windowStart : ledger.position() + m_rotation.launchesToSkip(*turn);
    m_nextWindowLook = m_windowStart;
    return m_windowStart <= ledger.position();
}

bool Counting::affordsWindow() const {
    return m_around.budget.allows(m_rotation.hasBegun() ? windowSeconds : firstWindowSeconds);
}

void Counting::startReplay(const Call& call, CallNote& note) {
    stopSampling();
    m_around.log.setClaimed(note.shape, true);
    m_around.log.beginReplay();
    m_around.gpu.synchronize(m_context);
    m_around.gpu.flushRecords(false);
    m_around.outbox.send();
    if (m_around.settings.metrics.needsCode()) {
        postCode(call, note);
    }
    m_replay = KernelReplay::start(m_access, m_around.log, call, m_around.settings.flushCaches);
    note.measured = m_replay.has_value();
    if (!m_replay) {
        m_around.log.endReplay();
    }
}

void Counting::postCode(const Call& call, const CallNote& note) {
    auto code = profileCode(m_around.gpu, m_access, m_around.log, call);
    if (code && m_around.settings.importSource) {
        importSource(*code);
    }
    if (code) {
        m_around.log.addCode(note.shape, std::move(*code));
    } else if (!m_access.hasGivenUp()) {
        m_around.outbox.warn("code_failed", "Some kernels have no values for their lines: " +
                                                sentences(code.error()));
    }
}

void Counting::openWindow() {
    m_windowStart = 0;
    if (m_nextWindowLook == 0) {
        m_nextWindowLook = 1;
        m_around.gpu.synchronize(m_context);
        m_around.gpu.flushRecords(false);
        if (m_around.settings.method == CountingMethod::Auto) {
            m_replayChoice.updateNow();
            if (m_replayChoice.isInUse()) {
                return;
            }
        }
    }
    if (const auto turn = m_rotation.nextTurn(); turn && affordsWindow()) {
        stopSampling();
        if (!m_rotation.hasBegun()) {
            m_access.release();
        }
        m_rotation.open(*turn);
    }
}

void Counting::stopSampling() {
    // Waiting for the GPU is not safe among peers, whose kernels may wait for a later launch.
    if (m_sampling.holdsCounters() && !m_around.log.talksToPeers()) {
        m_around.gpu.synchronize(m_context);
    }
    m_sampling.stop();
    if (m_sampling.hasBegun()) {
        m_around.gpu.flushRecords(false);
        m_sampling.share();
    }
}

} // namespace rafter::recorder
