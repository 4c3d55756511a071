#include "gpu/recorder/remote/Frames.h"

#include <unistd.h>

#include <cerrno>

namespace rafter::recorder {

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

bool sendFrame(int descriptor, Frame frame, std::string_view payload) {
    std::string bytes;
    records::appendRecord(bytes, static_cast<std::uint16_t>(frame), payload);
    return writeAll(descriptor, bytes);
}

std::string readSome(int descriptor) {
    std::string bytes(1 << 16, '\0');
    const auto size = TEMP_FAILURE_RETRY(read(descriptor, bytes.data(), bytes.size()));
    bytes.resize(std::max<ssize_t>(size, 0));
    return bytes;
}

bool takeFrames(records::RecordSplitter& splitter, std::string_view bytes,
                const std::function<void(Frame, std::string_view)>& take) {
    using State = records::RecordSplitter::State;
    splitter.feed(bytes);
    auto record = splitter.next();
    for (; record.state == State::Whole; record = splitter.next()) {
        take(static_cast<Frame>(record.type), record.payload);
    }
    return record.state == State::Incomplete;
}

} // namespace rafter::recorder
