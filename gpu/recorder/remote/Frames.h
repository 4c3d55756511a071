#pragma once

#include "model/profile/records/Fields.h"
#include "model/profile/records/Framing.h"

#include <functional>

// What the two ends of `--host` tell each other through ssh. Both come from one build.
namespace rafter::recorder {

enum class Frame : std::uint16_t {
    // To the server.
    Request = 1,
    Stop, ///< As Ctrl+C. A second one kills the program.
    // From it.
    Output,
    Messages,
    File, ///< The next bytes of the recording.
    Exit, ///< The recorder's exit code, in decimal.
};

/// The option that makes rafter-record the server's end.
inline constexpr std::string_view serveOption = "--serve";

struct RemoteRequest {
    std::vector<std::string> arguments; ///< For rafter-record, without --host and -o.
    std::string outputName;             ///< For messages. Empty if no file is to be written.
};

auto fieldsOf(records::Is<RemoteRequest> auto& row) {
    return std::tie(row.arguments, row.outputName);
}

/// False if the other end is gone.
bool writeAll(int descriptor, std::string_view bytes);
bool sendFrame(int descriptor, Frame frame, std::string_view payload);

/// Reads once. Empty at the end of the stream.
std::string readSome(int descriptor);

/// Hands over each whole frame that `bytes` completes. False if the stream is damaged.
bool takeFrames(records::RecordSplitter& splitter, std::string_view bytes,
                const std::function<void(Frame, std::string_view)>& take);

} // namespace rafter::recorder
