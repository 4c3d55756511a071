#include "app/Console.h"
#include "app/manual/Completions.h"
#include "app/manual/ManPage.h"
#include "model/source/RunSource.h"

#include <memory>

namespace rafter {

Command generateCommand() {
    struct Arguments {
        std::string what;
        std::string output;
    };
    const auto arguments = std::make_shared<Arguments>();
    return {
        .name = "generate",
        .summary = "Print the man page, or a shell's completion script",
        .options = {{.names = "WHAT",
                     .help = "What to print",
                     .target = &arguments->what,
                     .choices = {"man", "bash", "zsh", "fish"},
                     .required = true},
                    {"-o,--output", "OUT", "Write to this file", &arguments->output}},
        .examples = {"source <(rafter generate bash)", "rafter generate man | man -l -"},
        .run =
            [arguments] {
                if (const auto allowed = guardOf({}).check(arguments->output); !allowed) {
                    return printError(allowed.error());
                }
                const auto& what = arguments->what;
                const auto generate = what == "man"    ? manPage
                                      : what == "bash" ? bashCompletion
                                      : what == "zsh"  ? zshCompletion
                                                       : fishCompletion;
                return printResult(generate(allCommands()), arguments->output);
            },
    };
}

} // namespace rafter
