#include "app/Console.h"
#include "app/command/Command.h"

#include <csignal>
#include <new>

int main(int argc, char** argv) {
    // Make a closed pipe and a file size limit come back as errors from the write.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(rafter::runCommandLine(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(rafter::printError({.cause = "out of memory"}));
    }
}
