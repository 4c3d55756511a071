#include "gpu/recorder/session/Rotation.h"

#include "gpu/recorder/session/LaunchCycle.h"

#include <algorithm>

namespace rafter::recorder {

namespace {

/// A window is opened for no less than this share of the GPU time.
constexpr double leastShareForWindow = 0.002;
/// To start at all takes seconds.
constexpr double leastShareToRotate = 0.02;

/// A kernel whose turns differ by more than both of these did not do the same work in each.
constexpr double unlikeRatio = 1.5;
constexpr double unlikeNs = 5000;

/// One configuration can serve several sizes of work. A short window would then get another mix of
/// them than the step has, so it is for programs that spend little time in such kernels.
constexpr double unevenSpread = 0.2;
constexpr double unevenNs = 500;
constexpr double mostUnevenShare = 0.1;

/// Whether a kernel repeats, is not overdue, and should come within `launches` more.
bool isDue(const ShapeAccount& account, std::uint64_t position, std::uint64_t launches) {
    const auto gap = account.longestGap;
    return gap > 0 && position <= account.lastPosition + gap + gap / 8 + 4 &&
           account.lastPosition + gap <= position + launches;
}

/// Whether the counter is a total or a constant, and not a rate or a share.
bool addsUp(std::string_view counter) {
    return counter.ends_with(".sum") || counter.ends_with(".avg") || counter.ends_with(".max") ||
           counter.ends_with(".min") || counter.ends_with(".peak_sustained");
}

} // namespace

std::optional<std::size_t> Rotation::nextTurn() const {
    const auto accounts = m_log.ledger().accounts();
    const auto position = m_log.ledger().position();
    const std::size_t turns = m_plan ? m_plan->turns.size() : 1;
    std::vector<double> lackingNs(turns);
    double totalNs = 0;
    for (std::uint32_t shape = 0; shape < accounts.size(); ++shape) {
        const auto& account = accounts[shape];
        totalNs += account.device == m_device ? account.totalNs() : 0;
        if (!isDue(account, position, Counters::launchesPerTurn)) {
            continue;
        }
        for (std::size_t turn = 0; turn < turns; ++turn) {
            lackingNs[turn] += lacks(shape, account, turn) ? account.totalNs() : 0;
        }
    }
    const double leastNs = std::max(totalNs * (m_plan ? leastShareForWindow : leastShareToRotate),
                                    std::ranges::max(lackingNs) / 2);
    for (std::size_t step = 1; step <= turns; ++step) {
        if (const auto turn = (m_turn + step) % turns; lackingNs[turn] > leastNs) {
            return turn;
        }
    }
    return std::nullopt;
}

std::size_t Rotation::launchesToSkip(std::size_t turn) const {
    const auto accounts = m_log.ledger().accounts();
    const auto position = m_log.ledger().position();
    std::vector<bool> isAwaited(accounts.size());
    std::uint64_t period = 0;
    double awaitedNs = 0;
    double awaitedUnevenNs = 0;
    for (std::uint32_t shape = 0; shape < accounts.size(); ++shape) {
        const auto& account = accounts[shape];
        if (lacks(shape, account, turn) && isDue(account, position, Counters::launchesPerTurn)) {
            isAwaited[shape] = true;
            period = std::max(period, account.lastGap);
            awaitedNs += account.totalNs();
            const bool isUneven = account.spreadNs() > unevenSpread * account.meanNs() + unevenNs;
            awaitedUnevenNs += isUneven ? account.totalNs() : 0;
        }
    }
    if (awaitedUnevenNs > mostUnevenShare * awaitedNs) {
        return 0;
    }
    auto history = m_log.ledger().recentShapes(2 * period + 1);
    std::ranges::replace_if(
        history, [&](auto shape) { return shape >= isAwaited.size() || !isAwaited[shape]; }, none);
    return history.size() > 2 * period ? launchesBeforeWindow(history) : 0;
}

void Rotation::open(std::size_t turn) {
    auto* counters = m_access.begin();
    if (counters == nullptr) {
        return;
    }
    // Untraced launches take their registers and shared memory from the records so far.
    m_gpu.synchronize(m_context);
    m_gpu.flushRecords(false);
    m_log.pauseTracing();
    auto ready =
        m_plan
            ? Result<void>()
            : counters->planTurns(m_earlyTurns.takeFor(m_access.plan())).map([this](TurnPlan plan) {
                  m_plan = std::move(plan);
              });
    ready = ready.and_then([&] { return counters->configureTurn(turn); }).and_then([&] {
        return counters->start();
    });
    if (!ready) {
        m_log.resumeTracing();
        m_access.fail(ready.error());
        return;
    }
    m_log.poolRecompiledKernels();
    m_counters = counters;
    m_turn = turn;
    const auto turns = m_plan->turns.size();
    m_outbox.report({turn, turns,
                     "counter group " + std::to_string(turn + 1) + " of " + std::to_string(turns)});
}

void Rotation::add(std::uint32_t shape) {
    m_window.push_back(shape);
    m_windowShapes.insert(shape);
}

bool Rotation::isComplete(std::uint32_t nextShape) const {
    const auto room = Counters::launchesPerTurn - m_window.size();
    const auto accounts = m_log.ledger().accounts();
    const auto position = m_log.ledger().position();
    for (std::uint32_t shape = 0; shape < accounts.size() && room > 0; ++shape) {
        const auto& account = accounts[shape];
        if (lacks(shape, account, m_turn) && !m_windowShapes.contains(shape) &&
            (shape == nextShape || isDue(account, position, room))) {
            return false;
        }
    }
    return true;
}

void Rotation::close() {
    if (!isOpen()) {
        return;
    }
    const auto outcome = read();
    m_counters = nullptr;
    m_window.clear();
    m_windowShapes.clear();
    m_log.resumeTracing();
    if (outcome) {
        m_access.done();
    } else {
        m_access.fail(outcome.error());
    }
}

void Rotation::post() {
    for (auto& [shape, reading] : m_readings) {
        post(shape, reading);
    }
}

bool Rotation::lacks(std::uint32_t shape, const ShapeAccount& account, std::size_t turn) const {
    if (account.device != m_device || !account.mayBeCounted || account.hasAllCounters) {
        return false;
    }
    const auto reading = m_readings.find(shape);
    return reading == m_readings.end() || !reading->second.hasTurn[turn];
}

Result<void> Rotation::read() {
    auto rows = m_counters->stop().and_then([this](bool) { return m_counters->read(); });
    if (!rows) {
        return tl::unexpected(rows.error());
    }
    if (rows->size() != m_window.size()) {
        return fail("CUPTI measured " + std::to_string(rows->size()) + " launches instead of " +
                    std::to_string(m_window.size()));
    }
    std::map<std::uint32_t, std::vector<std::vector<double>>> rowsOfShape;
    for (std::size_t launch = 0; launch < m_window.size(); ++launch) {
        auto& row = (*rows)[launch];
        // Each turn starts with the duration, or with a count of instructions.
        if (std::ranges::all_of(row, [](double value) { return std::isnan(value); })) {
            return fail("CUPTI returned an empty measurement");
        }
        rowsOfShape[m_window[launch]].push_back(std::move(row));
    }
    for (const auto& [shape, own] : rowsOfShape) {
        if (lacks(shape, m_log.ledger().account(shape), m_turn)) {
            store(shape, own);
        }
    }
    return {};
}

void Rotation::store(std::uint32_t shape, const std::vector<std::vector<double>>& rows) {
    auto& reading = m_readings[shape];
    reading.hasTurn.resize(m_plan->turns.size());
    reading.hasTurn[m_turn] = true;
    reading.isPosted = false;
    const auto& names = m_plan->turns[m_turn];
    const bool isTimed = names.front() == durationCounter;
    for (std::size_t column = 0; column < names.size(); ++column) {
        double sum = 0;
        double weights = 0;
        for (const auto& row : rows) {
            const double weight = isTimed && !addsUp(names[column]) ? row.front() : 1;
            sum += std::isnan(row[column]) ? 0 : weight * row[column];
            weights += std::isnan(row[column]) ? 0 : weight;
        }
        const double mean = weights > 0 ? sum / weights : missing;
        if (column == 0 && isTimed) {
            reading.shortestNs = std::fmin(reading.shortestNs, mean);
            reading.longestNs = std::fmax(reading.longestNs, mean);
        }
        // The first turn's rates refer to its own duration.
        if (column > 0 || !isTimed || m_turn == 0) {
            reading.values[names[column]] = mean;
        }
    }
    if (m_turn == 0 || std::ranges::count(reading.hasTurn, false) == 0) {
        post(shape, reading);
    }
}

void Rotation::post(std::uint32_t shape, Reading& reading) {
    if (std::exchange(reading.isPosted, true) || m_log.ledger().account(shape).hasAllCounters) {
        return;
    }
    // The other counts mean little without the first turn's clock and peaks. A kernel that never
    // ran outside a window still needs a time.
    if (!reading.hasTurn.front()) {
        if (m_log.ledger().account(shape).timedLaunches == 0 && !std::isnan(reading.shortestNs)) {
            m_log.addValues(shape, {{std::string(durationCounter), reading.shortestNs}},
                            CounterExtent::Nothing);
        }
        return;
    }
    const bool hasAll = std::ranges::count(reading.hasTurn, false) == 0;
    m_log.addValues(shape, m_plan->combine(reading.values),
                    hasAll ? CounterExtent::All : CounterExtent::Some);
    if (reading.longestNs > unlikeRatio * reading.shortestNs + unlikeNs) {
        m_outbox.warn("unlike_launches",
                      "Some kernels did different work from launch to launch, so their counters "
                      "come from unlike launches. --method replay reads them all from one.");
    }
}

} // namespace rafter::recorder
