#include "model/files/OutputGuard.h"

#include <unistd.h>

#include <algorithm>

namespace rafter {

bool OutputGuard::isInput(const std::filesystem::path& path) const {
    return std::ranges::any_of(inputs, [&](const auto& input) {
        std::error_code ignored;
        return std::filesystem::equivalent(path, input, ignored);
    });
}

Result<void> OutputGuard::check(const std::filesystem::path& output,
                                std::string_view format) const {
    using std::filesystem::perms;
    const auto refuse = [&](std::string cause) {
        return fail(std::move(cause), "Choose another output name.", output.string());
    };
    std::error_code ignored;
    const auto status = std::filesystem::status(output, ignored);
    if (!is_regular_file(status)) {
        return {};
    }
    if (isInput(output)) {
        return refuse("it is also an input");
    }
    constexpr auto writable = perms::owner_write | perms::group_write | perms::others_write;
    if ((status.permissions() & writable) == perms::none || ::access(output.c_str(), W_OK) != 0) {
        return refuse("it is read-only");
    }
    // What the shell has opened for the output is written in place, and loses nothing.
    const bool isOpenOutput = std::filesystem::equivalent(output, "/dev/stdout", ignored);
    const auto present = formatOf == nullptr || isOpenOutput ? "" : formatOf(output);
    if (!present.empty() && present != format) {
        return refuse("it is a profile (" + present + "), and this output would destroy it");
    }
    return {};
}

} // namespace rafter
