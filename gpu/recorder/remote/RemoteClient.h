#pragma once

#include "gpu/recorder/remote/Frames.h"
#include "model/base/Result.h"

#include <filesystem>

namespace rafter::recorder {

struct RemoteJob {
    std::string host; ///< As ssh takes it.
    /// The recorder, and then the files that it needs beside it.
    std::vector<std::filesystem::path> parts;
    RemoteRequest request;
    /// Gets what the recorder and the program print and write there: Output, Messages and File.
    std::function<void(Frame, std::string_view)> take;
    std::function<void(const std::string&)> say;
};

/// Runs the recorder on another machine, over one connection of the user's own ssh, and gives its
/// exit code. Parts that the machine lacks are first copied to ~/.cache/rafter there. Ctrl+C is
/// passed on.
Result<int> runRemote(const RemoteJob& job);

} // namespace rafter::recorder
