#include "app/manual/Completions.h"

#include "app/manual/OptionSyntax.h"
#include "model/analysis/ShellCommands.h"

#include <fmt/format.h>

namespace rafter {
namespace {

/// With a backslash before each of `symbols`.
std::string escaped(std::string_view text, std::string_view symbols) {
    std::string result;
    for (const char symbol : text) {
        result.append(symbols.find(symbol) == std::string_view::npos ? 0 : 1, '\\');
        result += symbol == '\n' ? ' ' : symbol;
    }
    return result;
}

std::string spaced(const std::vector<std::string>& words) {
    return fmt::format("{}", fmt::join(words, " "));
}

std::vector<std::string> commandNames(const std::vector<Command>& commands) {
    std::vector<std::string> names;
    for (const auto& command : commands) {
        if (!command.name.empty()) {
            names.push_back(command.name);
        }
    }
    return names;
}

/// The branches of a shell's `case` on the command's name. The window's takes every other word.
std::string caseBranches(const std::vector<Command>& commands,
                         std::string (*bodyOf)(const Command&)) {
    std::string named;
    std::string other;
    for (const auto& command : commands) {
        (command.name.empty() ? other : named) += fmt::format(
            "    {})\n{}        ;;\n", command.name.empty() ? "*" : command.name, bodyOf(command));
    }
    return named + other;
}

/// Sets `offer` to the arguments of compgen.
std::string bashOffer(const Option& option) {
    switch (valueKind(option)) {
    case ValueKind::Choice:
        return "offer=(-W " + shellQuote(spaced(option.choices)) + ')';
    case ValueKind::File:
        return "offer=(-f)";
    case ValueKind::Folder:
        return "offer=(-d)";
    case ValueKind::Program:
        return "offer=(-c)";
    default:
        return "offer=(-W '')";
    }
}

std::string bashBody(const Command& command) {
    std::vector<std::string> names;
    std::string values;
    std::string positional = "offer=(-W '')";
    for (const auto& option : optionsWithHelp(command)) {
        if (isPositional(option)) {
            positional = bashOffer(option);
            continue;
        }
        const auto own = spellings(option);
        names.insert(names.end(), own.begin(), own.end());
        if (valueKind(option) != ValueKind::None) {
            values += fmt::format("        {}) {} ;;\n", fmt::join(own, " | "), bashOffer(option));
        }
    }
    return fmt::format("        case $previous in\n{}        *) {}; options={} ;;\n        esac\n",
                       values, positional, shellQuote(spaced(names)));
}

constexpr std::string_view bashScript = R"(# shellcheck shell=bash
_rafter() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local index options='' offer=()
    # Bash splits --name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case ${{COMP_WORDS[COMP_CWORD > 1]}} in
{}    esac
    if [[ $options && $word == -* ]]; then
        offer=(-W "$options")
    elif ((COMP_CWORD == 1)); then
        offer=(-f -W {})
    fi
    for ((index = 2; index < COMP_CWORD - 1; index++)); do
        [[ ${{COMP_WORDS[index]}} != -- ]] || offer=(-f)
    done
    mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -o filenames -F _rafter rafter
)";

std::string zshAction(const Option& option) {
    switch (valueKind(option)) {
    case ValueKind::Choice:
        return '(' + escaped(spaced(option.choices), ":") + ')';
    case ValueKind::File:
        return "_files";
    case ValueKind::Folder:
        return "_files -/";
    case ValueKind::Program:
        return "_normal";
    default:
        return " ";
    }
}

std::string zshBody(const Command& command) {
    std::string text = command.name.empty() ? "" : "        shift words; ((CURRENT--))\n";
    text += "        _arguments -S";
    const auto add = [&text](const std::string& specification) {
        text += " \\\n            " + shellQuote(specification);
    };
    for (const auto& option : optionsWithHelp(command)) {
        const auto kind = valueKind(option);
        const std::string repeats = isRepeatable(option) ? "*" : "";
        if (isPositional(option)) {
            add((kind == ValueKind::Program ? "*::" : repeats) + ':' + option.names + ':' +
                zshAction(option));
            continue;
        }
        const auto help = '[' + escaped(option.help, "[]:\\") + ']';
        for (const auto& name : spellings(option)) {
            add(kind == ValueKind::None
                    ? name + help
                    : fmt::format("{}{}{}{}:{}:{}", repeats, name,
                                  name.starts_with("--") ? "=" : "+", help,
                                  escaped(option.valueName, ":"), zshAction(option)));
        }
    }
    return text + '\n';
}

constexpr std::string_view zshScript = R"(#compdef rafter
_rafter() {{
    local -a subcommands=({}
    )
    if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
        _describe command subcommands
        _files
        return
    fi
    case $words[2] in
{}    esac
}}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _rafter "$@"; else compdef _rafter rafter; fi
)";

std::string fishArguments(const Option& option) {
    switch (valueKind(option)) {
    case ValueKind::Choice:
        return " -x -a " + shellQuote(spaced(option.choices));
    case ValueKind::Text:
        return " -x";
    case ValueKind::None:
        return {};
    default:
        return " -r -F";
    }
}

} // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
    return fmt::format(bashScript, caseBranches(commands, bashBody),
                       shellQuote(spaced(commandNames(commands))));
}

std::string zshCompletion(const std::vector<Command>& commands) {
    std::string described;
    for (const auto& command : commands) {
        if (!command.name.empty()) {
            described += "\n        " + shellQuote(command.name + ':' + command.summary);
        }
    }
    return fmt::format(zshScript, described, caseBranches(commands, zshBody));
}

std::string fishCompletion(const std::vector<Command>& commands) {
    const auto describe = [](const std::string& help) {
        return " -d " + shellQuote(escaped(help, "\\")) + '\n';
    };
    std::string text;
    for (const auto& command : commands) {
        auto when = "not __fish_seen_subcommand_from " + spaced(commandNames(commands));
        if (!command.name.empty()) {
            when = "__fish_seen_subcommand_from " + command.name;
            text += "complete -c rafter -n __fish_use_subcommand -a " + command.name +
                    describe(command.summary);
        }
        for (const auto& option : optionsWithHelp(command)) {
            if (isPositional(option) && valueKind(option) != ValueKind::Choice) {
                continue;
            }
            text += "complete -c rafter -n " + shellQuote(when);
            for (const auto& name : spellings(option)) {
                if (name.starts_with('-')) {
                    text += name[1] == '-' ? " -l " + name.substr(2) : " -s " + name.substr(1);
                }
            }
            text += fishArguments(option) + describe(option.help);
        }
    }
    return text;
}

} // namespace rafter
