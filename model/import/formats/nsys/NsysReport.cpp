#include "model/import/formats/nsys/NsysReport.h"

#include "model/base/Utf8.h"
#include "model/import/formats/nsys/NsysSqlite.h"
#include "model/import/shared/bytes/TemporaryFolder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

namespace rafter::nsys_report {
namespace {

namespace fs = std::filesystem;

/// The conversion as a command to paste into a shell.
std::string exportCommand(const Input& input) {
    std::string quoted;
    for (const char character : input.isPlainFile() ? input.path().string() : "REPORT.nsys-rep") {
        quoted += character == '\'' ? "'\\''" : std::string(1, character);
    }
    return "nsys export -t sqlite '" + quoted + "'";
}

/// Starts nsys with all of its output in `log`.
std::optional<pid_t> startExport(std::string report, std::string output, const fs::path& log) {
    std::array<std::string, 5> words{"nsys", "export", "-t", "sqlite", "-o"};
    const std::array<char*, 8> arguments{words[0].data(), words[1].data(), words[2].data(),
                                         words[3].data(), words[4].data(), output.data(),
                                         report.data(),   nullptr};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, "nsys", &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    return error == 0 ? std::optional(child) : std::nullopt;
}

/// Whether the child ended well. A stop request kills it.
bool waitFor(pid_t child, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds pause(10);
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (stop.stop_requested()) {
            kill(child, SIGKILL);
        }
        std::this_thread::sleep_for(pause);
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

std::string lastLine(const fs::path& log) {
    constexpr std::size_t longest = 300;
    std::ifstream file(log);
    std::string last = "it gave no reason";
    for (std::string line; std::getline(file, line);) {
        last = line.find_first_not_of(" \r") == std::string::npos ? last : line;
    }
    return elideMiddle(printableUtf8(last), longest);
}

/// nsys goes by the suffix, and may write beside its input, so it gets a name in `folder`.
Result<fs::path> placeReport(Input& input, const TemporaryFolder& folder) {
    const auto* name = input.path().extension() == ".qdrep" ? "report.qdrep" : "report.nsys-rep";
    if (input.isPlainFile()) {
        std::error_code error;
        fs::create_symlink(fs::absolute(input.path(), error), folder.path() / name, error);
        if (!error) {
            return folder.path() / name;
        }
    }
    return folder.store(input, name);
}

Result<Profile> convertAndRead(Input& input, const TemporaryFolder& folder,
                               const LoadOptions& options) {
    const auto report = placeReport(input, folder);
    if (!report) {
        return tl::unexpected(report.error());
    }
    const auto output = folder.path() / "export.sqlite";
    const auto log = folder.path() / "export.log";
    const auto child = startExport(*report, output, log);
    if (!child) {
        return fail("only nsys can read this Nsight Systems report, and nsys is not on the PATH",
                    "Where nsys is installed, run this and open the .sqlite file that it writes: " +
                        exportCommand(input));
    }
    const bool succeeded = waitFor(*child, options.stop);
    const auto exported = Input::open(output, options.stop);
    if (!succeeded || !exported) {
        return fail(
            "nsys could not convert the report (" + lastLine(log) + ")",
            "It needs an nsys at least as new as the one that recorded it. With that, run: " +
                exportCommand(input));
    }
    return nsys_sqlite::read(**exported, options);
}

} // namespace

bool recognises(std::string_view head) {
    return head.starts_with("NVIDIA Tegra Profiler Report");
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    return TemporaryFolder::create().and_then(
        [&](const auto& folder) { return convertAndRead(input, *folder, options); });
}

} // namespace rafter::nsys_report
