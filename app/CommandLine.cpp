#include "app/Console.h"
#include "app/command/Command.h"
#include "app/manual/OptionSyntax.h"
#include "model/base/Version.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace rafter {
namespace {

CLI::Option* addTarget(CLI::App& parser, const Option& option) {
    if (auto* const* flag = std::get_if<bool*>(&option.target)) {
        return parser.add_flag(option.names, **flag, option.help);
    }
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        return parser.add_option(option.names, **list, option.help)
            ->allow_extra_args(isPositional(option));
    }
    if (auto* const* text = std::get_if<std::string*>(&option.target)) {
        return parser.add_option(option.names, **text, option.help);
    }
    const auto readNumber = [option](const std::string& text) {
        double value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        auto* const* count = std::get_if<std::optional<std::size_t>*>(&option.target);
        if (error != std::errc() || end != text.data() + text.size() || !(value >= 0) ||
            value > 1e15 || (count != nullptr && value != std::floor(value))) {
            throw CLI::ValidationError(option.names, text + " is not a " + (count ? "whole " : "") +
                                                         "number of 0 or more");
        }
        if (count != nullptr) {
            **count = static_cast<std::size_t>(value);
        } else {
            *std::get<std::optional<double>*>(option.target) = value;
        }
    };
    return parser.add_option_function<std::string>(option.names, readNumber, option.help);
}

void describe(CLI::App& parser, const Command& command, std::string footer) {
    for (const auto& option : command.options) {
        auto* added = addTarget(parser, option)->required(option.required);
        auto valueText = isPositional(option) ? " " : option.valueName;
        if (!option.choices.empty()) {
            added->check(CLI::IsMember(option.choices));
            added->description(helpWithChoices(option));
        }
        added->option_text(std::move(valueText));
    }
    footer += "Examples:";
    for (const auto& example : command.examples) {
        footer += "\n  " + example;
    }
    parser.footer(footer);
}

std::string commandList(const std::vector<Command>& commands) {
    std::string text = "Commands (rafter COMMAND --help says more):\n";
    for (const auto& command : commands) {
        if (!command.name.empty()) {
            text += "  " + command.name + std::string(10 - command.name.size() % 10, ' ');
            text += command.summary + '\n';
        }
    }
    return text +
           "\nExit codes: 0 done, 1 regression or missed target, 2 wrong usage or unreadable "
           "input,\n3 recording failed.\n\n";
}

} // namespace

ExitCode runCommandLine(int argc, char** argv) {
    const auto commands = allCommands();
    std::vector<std::string> arguments(argv + 1, argv + argc);
    auto command =
        std::ranges::find(commands, arguments.empty() ? "" : arguments[0], &Command::name);
    if (command == commands.end()) {
        command = std::ranges::find(commands, "", &Command::name);
    } else if (!command->name.empty()) {
        arguments.erase(arguments.begin());
    }
    if (command->passThrough) {
        return command->passThrough(arguments);
    }

    const auto program = programOf(*command);
    CLI::App parser(command->summary, program);
    parser.get_formatter()->column_width(26);
    parser.set_help_flag("-h,--help", "Show this help");
    parser.set_version_flag("--version", "rafter " + std::string(version()), "Show the version");
    describe(parser, *command, command->name.empty() ? commandList(commands) : "");
    try {
        std::ranges::reverse(arguments);
        parser.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return printResult(parser.help());
    } catch (const CLI::CallForVersion& request) {
        return printResult(std::string(request.what()) + '\n');
    } catch (const CLI::ParseError& error) {
        return printError({.cause = error.what(), .advice = "See `" + program + " --help`."});
    }
    return command->run();
}

} // namespace rafter
