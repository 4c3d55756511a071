#include "app/Console.h"
#include "app/command/Command.h"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <new>

namespace {

/// The self-contained archive brings fonts, for a machine that has none.
void offerBundledFonts() {
    std::error_code ignored;
    const auto configuration =
        std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
        "share/rafter/fonts/fonts.conf";
    if (exists(configuration, ignored)) {
        setenv("FONTCONFIG_FILE", configuration.c_str(), 0);
    }
}

} // namespace

int main(int argc, char** argv) {
    // Make a closed pipe and a file size limit come back as errors from the write.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    offerBundledFonts();
    try {
        return static_cast<int>(rafter::runCommandLine(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(rafter::printError({.cause = "out of memory"}));
    }
}
