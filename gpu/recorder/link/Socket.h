#pragma once

#include "gpu/recorder/link/Batch.h"
#include "gpu/recorder/link/Descriptor.h"
#include "model/base/Result.h"
#include "model/profile/records/Framing.h"

#include <filesystem>
#include <functional>

// Batches travel over a Unix socket in the recording's private folder, so they need no disk space.
namespace rafter::recorder {

/// Whether the path of a socket in `folder` is short enough.
bool canHoldSocket(const std::filesystem::path& folder);

/// The listening socket, which does not block.
Result<Descriptor> listenIn(const std::filesystem::path& folder);
Result<Descriptor> connectTo(const std::filesystem::path& folder);

/// False if the other end is gone. Raises no SIGPIPE.
bool sendBatch(const Descriptor& socket, const Batch& batch);

class BatchReceiver {
public:
    explicit BatchReceiver(Descriptor socket) : m_socket(std::move(socket)) {}

    int descriptor() const { return m_socket.number(); }

    /// Reads once and hands over each whole batch. False when the stream has ended or is damaged.
    bool receive(const std::function<void(Batch)>& take);

private:
    Descriptor m_socket;
    records::RecordSplitter m_splitter;
};

} // namespace rafter::recorder
