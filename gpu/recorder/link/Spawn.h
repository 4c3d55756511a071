#pragma once

#include "gpu/recorder/link/Descriptor.h"
#include "model/base/Result.h"

#include <map>
#include <vector>

namespace rafter::recorder {

struct SpawnRequest {
    std::vector<std::string> command;
    std::map<std::string, std::string> variables; ///< On top of this process's own.
    std::map<int, int> descriptors; ///< For one of the child's, which of this process's it is.
    bool leadsGroup = false;        ///< Whether it gets a process group of its own.
};

/// Starts a program, looked up in PATH, and gives its process id.
Result<pid_t> spawn(const SpawnRequest& request);

struct Pipe {
    Descriptor reader;
    Descriptor writer;

    /// Both ends are closed on exec, and invalid if no pipe can be had.
    static Pipe open();
};

} // namespace rafter::recorder
