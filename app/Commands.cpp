#include "app/command/Command.h"

namespace rafter {

// Each is defined in the file of its name.
Command summaryCommand();
Command sourceCommand();
Command plotCommand();
Command diffCommand();
Command reportCommand();
Command exportCommand();
Command metricsCommand();
Command recordCommand();
Command generateCommand();
Command windowCommand();

std::vector<Command> allCommands() {
    // clang-format off
    return {
        summaryCommand(),
        sourceCommand(),
        plotCommand(),
        diffCommand(),
        reportCommand(),
        exportCommand(),
        metricsCommand(),
        recordCommand(),
        generateCommand(),
        windowCommand(),
    };
    // clang-format on
}

} // namespace rafter
