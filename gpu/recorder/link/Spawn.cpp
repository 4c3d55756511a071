#include "gpu/recorder/link/Spawn.h"

#include <fcntl.h>
#include <spawn.h>

#include <array>
#include <cstring>

namespace rafter::recorder {

namespace {

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const auto& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

Result<pid_t> spawn(const SpawnRequest& request) {
    std::vector<std::string> environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!request.variables.contains({*entry, std::strcspn(*entry, "=")})) {
            environment.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : request.variables) {
        environment.emplace_back(name).append("=").append(value);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [theirs, ours] : request.descriptors) {
        posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, request.leadsGroup ? POSIX_SPAWN_SETPGROUP : 0);
    pid_t id = 0;
    const auto& program = request.command.front();
    const int error =
        posix_spawnp(&id, program.c_str(), &actions, &attributes,
                     pointersTo(request.command).data(), pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        return fail(std::string("cannot be started: ") + std::strerror(error), {}, program);
    }
    return id;
}

Pipe Pipe::open() {
    std::array ends{-1, -1};
    return pipe2(ends.data(), O_CLOEXEC) == 0 ? Pipe{Descriptor(ends[0]), Descriptor(ends[1])}
                                              : Pipe{};
}

} // namespace rafter::recorder
