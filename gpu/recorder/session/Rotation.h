#pragma once

#include "gpu/recorder/session/CounterAccess.h"
#include "gpu/recorder/session/EarlyTurns.h"
#include "gpu/recorder/session/LaunchLog.h"

namespace rafter::recorder {

/// Reads counters with no replay. For a window of the program's launches it reads the counters of
/// one turn, and a kernel collects the turns over its own repetitions.
///
/// All that changes it needs the context's gate held exclusively.
class Rotation {
public:
    Rotation(Gpu& gpu, LaunchLog& log, Outbox& outbox, CounterAccess& access, Context context,
             std::uint32_t device)
        : m_gpu(gpu), m_log(log), m_outbox(outbox), m_access(access), m_context(context),
          m_device(device) {}

    bool isOpen() const { return m_counters != nullptr; }
    bool hasBegun() const { return m_plan.has_value(); }

    /// Safe without the gate.
    EarlyTurns& earlyTurns() { return m_earlyTurns; }

    /// The next turn that enough of the coming GPU time lacks.
    std::optional<std::size_t> nextTurn() const;

    /// How many launches to let pass, from the current one on, so that the window is short.
    std::size_t launchesToSkip(std::size_t turn) const;

    /// Opens a window, unless the counters cannot be had.
    void open(std::size_t turn);

    /// For each kernel that is launched while the window is open.
    void add(std::uint32_t shape);
    void takeBackLast() { m_window.pop_back(); }

    /// Whether the window is full, or has seen every kernel that lacks its turn and is due.
    bool isComplete(std::uint32_t nextShape) const;

    void close();

    /// Sends what has been read of the kernels that do not have every turn yet.
    void post();

private:
    struct Reading {
        std::vector<bool> hasTurn;
        CounterValues values;
        double shortestNs = missing;
        double longestNs = missing;
        bool isPosted = false;
    };

    bool lacks(std::uint32_t shape, const ShapeAccount& account, std::size_t turn) const;
    Result<void> read();
    void store(std::uint32_t shape, const std::vector<std::vector<double>>& rows);
    void post(std::uint32_t shape, Reading& reading);

    Gpu& m_gpu;
    LaunchLog& m_log;
    Outbox& m_outbox;
    CounterAccess& m_access;
    Context m_context;
    std::uint32_t m_device;

    EarlyTurns m_earlyTurns;
    std::optional<TurnPlan> m_plan;
    Counters* m_counters = nullptr; ///< Set while a window is open.
    std::size_t m_turn = 0;
    std::vector<std::uint32_t> m_window; ///< The shape of each launch.
    std::set<std::uint32_t> m_windowShapes;
    std::map<std::uint32_t, Reading> m_readings;
};

} // namespace rafter::recorder
