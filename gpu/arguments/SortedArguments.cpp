#include "gpu/arguments/SortedArguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace rafter {
namespace {

constexpr const char* endOfOptions = "--";

/// CLI11 would take `-o=x` for the value "=x", and the word after `--set=` for its value.
std::string withPlainEquals(const std::string& word, const CLI::App& parser) {
    const auto equals = word.find('=');
    if (!word.starts_with('-') || equals == std::string::npos) {
        return word;
    }
    const auto* option = parser.get_option_no_throw(word.substr(0, equals));
    return option == nullptr ? word
                             : option->get_name() + word.substr(equals) +
                                   (word.size() == equals + 1 ? endOfOptions : "");
}

} // namespace

Result<SortedArguments> sortArguments(std::span<const std::string> arguments,
                                      std::span<const OptionSyntax> syntax) {
    SortedArguments sorted;
    CLI::App parser;
    parser.set_help_flag();
    parser.prefix_command();
    for (const auto& known : syntax) {
        const bool takesValue = known.kind == OptionSyntax::Kind::Value;
        auto* option = takesValue ? parser.add_option(known.names) : parser.add_flag(known.names);
        option->trigger_on_parse()->each(
            [&sorted, &known, option, takesValue](const std::string& value) {
                sorted.options.push_back({option->get_name(), takesValue ? value : ""});
                if (takesValue && (value.empty() || value == endOfOptions)) {
                    throw CLI::ArgumentMismatch(option->get_name());
                }
                if (known.kind == OptionSyntax::Kind::Final) {
                    throw CLI::Success();
                }
            });
    }
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    for (auto& word : reversed) {
        word = withPlainEquals(word, parser);
    }
    try {
        parser.parse(reversed);
    } catch (const CLI::Success&) {
        return sorted;
    } catch (const CLI::ArgumentMismatch&) {
        // CLI11 removes the words that it has read: the option, and what stood for its value.
        auto option = arguments.begin() + std::ssize(arguments) - std::ssize(reversed) - 1;
        option -= option->empty() || *option == endOfOptions ? 1 : 0;
        return fail(option->substr(0, option->find('=')) + " needs a value");
    }
    const auto rest = parser.remaining();
    if (rest.empty()) {
        return sorted;
    }
    const bool marked = rest.front() == endOfOptions;
    if (!marked && rest.front().starts_with('-')) {
        sorted.unknownOption = rest.front().substr(0, rest.front().find('='));
    } else {
        sorted.command.assign(arguments.end() - std::ssize(rest) + (marked ? 1 : 0),
                              arguments.end());
    }
    return sorted;
}

} // namespace rafter
