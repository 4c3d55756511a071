#include "model/import/formats/torch/ChunkQueue.h"

#include <system_error>

namespace rafter::torch_trace {
namespace {

/// Reading and filing the events take one thread each, and two more keep up with them.
constexpr unsigned mostThreads = 4;
constexpr std::size_t chunksInFlight = 8;

} // namespace

ChunkQueue::ChunkQueue(Input& input) : m_input(input), m_slots(chunksInFlight) {}

ChunkQueue::~ChunkQueue() {
    const Lock lock(m_mutex);
    m_isClosing = true;
    m_changed.notify_all();
}

Result<Chunk*> ChunkQueue::next() {
    Lock lock(m_mutex);
    // A trace of one chunk needs no more memory and no thread.
    for (const auto end = m_given == 0 ? 1 : m_given + m_slots.size(); m_allocated < end;
         ++m_allocated) {
        slot(m_allocated).chunk.allocate();
        slot(m_allocated).isReady = false;
    }
    if (m_given == 1) {
        startWorkers();
    }
    m_changed.notify_all();
    auto& wanted = slot(m_given++);
    while (!wanted.isReady) {
        step(lock);
    }
    if (wanted.exception) {
        std::rethrow_exception(wanted.exception);
    }
    return wanted.outcome.map([&] { return &wanted.chunk; });
}

void ChunkQueue::startWorkers() {
    try {
        while (m_workers.size() + 1 < std::min(std::thread::hardware_concurrency(), mostThreads)) {
            m_workers.emplace_back([this] {
                for (Lock lock(m_mutex); !m_isClosing;) {
                    step(lock);
                }
            });
        }
    } catch (const std::system_error&) {
        return; // The caller does the work of the threads that could not be started.
    }
}

void ChunkQueue::step(Lock& lock) {
    const bool canRead = !m_isReading && !m_hasReadAll && m_read < m_allocated;
    const bool canParse = m_claimedForParsing < m_read;
    // A thread parses what it has just read, unless another is idle: unpacking must not pause.
    if (canRead && (!canParse || m_waitingThreads > 0)) {
        auto& empty = slot(m_read);
        m_isReading = true;
        const bool sound = attempt(empty, lock, [&] { empty.outcome = empty.chunk.read(m_input); });
        m_isReading = false;
        m_hasReadAll = !sound || empty.chunk.isLast();
        ++m_read;
    } else if (canParse) {
        auto& filled = slot(m_claimedForParsing++);
        attempt(filled, lock, [&] { filled.chunk.parseAhead(); });
        filled.isReady = true;
    } else {
        ++m_waitingThreads;
        m_changed.wait(lock);
        --m_waitingThreads;
        return;
    }
    m_changed.notify_all();
}

bool ChunkQueue::attempt(Slot& slot, Lock& lock, const std::function<void()>& work) {
    lock.unlock();
    try {
        if (slot.outcome && !slot.exception) {
            work();
        }
    } catch (...) {
        slot.exception = std::current_exception();
    }
    lock.lock();
    return slot.outcome && !slot.exception;
}

} // namespace rafter::torch_trace
