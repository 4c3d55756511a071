#pragma once

#include "model/import/formats/torch/Chunk.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rafter::torch_trace {

/// Gives the chunks of a trace in order, each read and parsed ahead. Other threads do that work,
/// and so does the caller whenever it would otherwise wait. One thread reads at a time.
class ChunkQueue {
public:
    /// `input` belongs to the queue while that lives.
    explicit ChunkQueue(Input& input);
    ~ChunkQueue();

    /// Valid until the next call. Nothing may be asked for after the last chunk or an error.
    Result<Chunk*> next();

private:
    struct alignas(128) Slot {
        Chunk chunk;
        Result<void> outcome;
        std::exception_ptr exception;
        bool isReady = false;
    };
    using Lock = std::unique_lock<std::mutex>;

    Slot& slot(std::size_t number) { return m_slots[number % m_slots.size()]; }
    void startWorkers();
    /// Reads a chunk, parses one, or waits for a change.
    void step(Lock& lock);
    /// Runs `work` without the lock, unless the slot has failed. Says whether it is still sound.
    static bool attempt(Slot& slot, Lock& lock, const std::function<void()>& work);

    Input& m_input;
    std::vector<Slot> m_slots;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    // Counts of chunks since the start of the trace.
    std::size_t m_allocated = 0;
    std::size_t m_read = 0;
    std::size_t m_claimedForParsing = 0;
    std::size_t m_given = 0;
    std::size_t m_waitingThreads = 0;
    bool m_isReading = false;
    bool m_hasReadAll = false;
    bool m_isClosing = false;
    std::vector<std::jthread> m_workers; ///< Last, so that they end first.
};

} // namespace rafter::torch_trace
