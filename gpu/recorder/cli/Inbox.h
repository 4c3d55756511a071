#pragma once

#include "gpu/recorder/link/RecordSettings.h"
#include "gpu/recorder/link/Socket.h"

#include <chrono>
#include <memory>

namespace rafter::recorder {

/// The private folder of one recording, and the processes that have connected through it.
class Inbox {
public:
    static Result<std::unique_ptr<Inbox>> open(const Settings& settings);

    explicit Inbox(std::filesystem::path folder) : m_folder(std::move(folder)) {}
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox();

    const std::filesystem::path& folder() const { return m_folder; }

    /// Waits for news or a signal, and hands over each batch with the number of its process. False
    /// if the time ran out.
    bool receive(std::chrono::milliseconds timeout,
                 const std::function<void(std::size_t, Batch)>& take);

    bool hasOpenStreams() const { return !m_streams.empty(); }
    std::size_t processCount() const { return m_processCount; }
    /// Those that have not sent their last batch.
    std::size_t unfinishedCount() const { return m_processCount - m_finishedCount; }

private:
    std::filesystem::path m_folder;
    Descriptor m_listener;
    std::map<std::size_t, BatchReceiver> m_streams;
    std::size_t m_processCount = 0;
    std::size_t m_finishedCount = 0;
};

} // namespace rafter::recorder
