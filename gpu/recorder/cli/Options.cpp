#include "gpu/recorder/cli/Options.h"

#include "gpu/arguments/SortedArguments.h"
#include "gpu/recorder/cli/NcuSpellings.h"
#include "gpu/recorder/cli/OptionList.h"
#include "gpu/recorder/session/LaunchFilter.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

namespace rafter::recorder {
namespace {

constexpr const char* seeHelp = "See `rafter record --help`.";
constexpr const char* defaultTimedSteps = "5";

std::vector<std::string> splitAtCommas(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        const auto word = text.substr(0, text.find(','));
        if (!word.empty()) {
            words.emplace_back(word);
        }
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return words;
}

bool isListed(std::string_view word, std::string_view list) {
    const auto words = splitAtCommas(list);
    return std::ranges::find(words, word) != words.end();
}

std::string spaced(std::string_view list) {
    std::string text;
    for (const auto& word : splitAtCommas(list)) {
        text += (text.empty() ? "" : ", ") + word;
    }
    return text;
}

/// The options whose values are among their choices, by name.
struct Words {
    std::multimap<std::string, std::string> values; ///< By long name. A flag's value is empty.
    std::vector<std::string> workloadOptions;
    std::vector<std::string> command;

    bool has(const std::string& name) const { return values.contains(name); }

    /// The last one counts.
    std::string value(const std::string& name) const {
        return has(name) ? std::prev(values.upper_bound(name))->second : "";
    }

    std::vector<std::string> list(const std::string& name) const {
        std::vector<std::string> all;
        for (auto [entry, end] = values.equal_range(name); entry != end; ++entry) {
            std::ranges::move(splitAtCommas(entry->second), std::back_inserter(all));
        }
        return all;
    }
};

std::set<std::string> workloadSizeOptions() {
    std::set<std::string> names;
    for (const auto& workload : workloads::workloadList) {
        for (const auto& size : workload.sizes) {
            names.insert("--" + std::string(size.name));
        }
    }
    return names;
}

std::vector<OptionSyntax> recorderSyntax() {
    using Kind = OptionSyntax::Kind;
    std::vector<OptionSyntax> syntax{{"-h,--help", Kind::Final}, {"--version", Kind::Final}};
    for (const auto& option : optionList) {
        syntax.push_back(
            {std::string(option.names), option.valueName.empty() ? Kind::Flag : Kind::Value});
    }
    for (const auto& name : workloadSizeOptions()) {
        syntax.push_back({name});
    }
    return syntax;
}

Result<Words> checkChoices(const SortedArguments& sorted) {
    if (sorted.unknownOption) {
        return fail("there is no option " + *sorted.unknownOption, seeHelp);
    }
    Words words{.command = sorted.command};
    const auto sizes = workloadSizeOptions();
    for (const auto& given : sorted.options) {
        const auto& name = given.name;
        if (name == "--variant" || name == "--steps" || sizes.contains(name)) {
            words.workloadOptions.insert(words.workloadOptions.end(), {name, given.value});
            continue;
        }
        const auto value = ownSpelling(name, given.value);
        const auto* option = std::ranges::find_if(
            optionList, [&](const OptionInfo& info) { return isListed(name, info.names); });
        if (option != optionList.end() && !option->choices.empty() &&
            !isListed(value, option->choices)) {
            return fail((name + " cannot be ").append(value),
                        "It takes: " + spaced(option->choices) + '.');
        }
        words.values.emplace(name, value);
    }
    return words;
}

Result<std::optional<std::uint64_t>> count(const Words& words, const std::string& name,
                                           std::uint64_t least) {
    if (!words.has(name)) {
        return std::nullopt;
    }
    const auto text = words.value(name);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < least) {
        return fail(name + " needs a whole number of " + std::to_string(least) + " or more, not " +
                    text);
    }
    return number;
}

Result<FilterSettings> readFilter(const Words& words) {
    const auto skip = count(words, "--launch-skip", 0);
    const auto most = count(words, "--launch-count", 1);
    if (!skip || !most) {
        return tl::unexpected(skip ? most.error() : skip.error());
    }
    const auto id = parseKernelId(words.value("--kernel-id"));
    if (!id) {
        return tl::unexpected(id.error());
    }
    if (int{words.has("--kernel")} + int{words.has("--kernel-name")} + int{!id->name.empty()} > 1) {
        return fail("give only one of --kernel, --kernel-name and a name in --kernel-id");
    }
    FilterSettings filter{words.value("--kernel"), NameBase::Demangled, id->invocation,
                          skip->value_or(0), *most};
    if (const auto name = words.value("--kernel-name") + id->name; !name.empty()) {
        filter.kernelPattern = patternOfKernelName(name);
        filter.nameBase = NameBase::Function;
    }
    if (const auto base = words.value("--kernel-name-base"); !base.empty()) {
        filter.nameBase = base == "function"  ? NameBase::Function
                          : base == "mangled" ? NameBase::Mangled
                                              : NameBase::Demangled;
    }
    return LaunchFilter::make(filter).map([&](const LaunchFilter&) { return filter; });
}

Result<MetricRequest> readMetrics(const Words& words) {
    MetricRequest request{.names = words.list("--metrics")};
    if (!words.has("--set") && words.value("--import-source") == "yes") {
        request.set = MetricSet::Source;
    } else if (words.has("--set")) {
        request.set =
            std::ranges::find(metricSets, words.value("--set"), &MetricSetInfo::name)->set;
    } else if (!request.names.empty() || words.has("--section")) {
        request.set = MetricSet::Time;
    }
    for (const auto& section : words.list("--section")) {
        const auto wider = widenForSection(request.set, section);
        if (!wider) {
            return tl::unexpected(wider.error());
        }
        request.set = *wider;
    }
    return request;
}

Result<void> readMethod(const Words& words, Settings& settings) {
    const auto method = words.value("--method");
    settings.method = method == "replay"   ? CountingMethod::Replay
                      : method == "rotate" ? CountingMethod::Rotate
                      : method == "sample" ? CountingMethod::Sample
                                           : CountingMethod::Auto;
    if (settings.method >= CountingMethod::Rotate &&
        (words.has("--step") || settings.replaysEverything())) {
        return fail("--method " + method + " takes no --step, --set source or --cache-control all",
                    "Those repeat the launches, which --method auto and replay do.");
    }
    if (settings.metrics.needsCode() && words.has("--step")) {
        return fail("--set source replays each kernel, so it takes no --step",
                    "Choose the kernels with --kernel instead.");
    }
    if (!words.has("--budget")) {
        return {};
    }
    const auto text = words.value("--budget");
    double seconds = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(seconds) ||
        seconds <= 0) {
        return fail("--budget needs a number of seconds above 0, not " + text);
    }
    settings.budgetSeconds = seconds;
    return {};
}

Result<void> readTarget(const Words& words, Options& options) {
    if (words.has("--workload")) {
        if (!words.command.empty() || words.has("--step")) {
            return fail("--workload takes neither a command nor --step", seeHelp);
        }
        std::vector<std::string> arguments{words.value("--workload"), "--steps", defaultTimedSteps};
        arguments.insert(arguments.end(), words.workloadOptions.begin(),
                         words.workloadOptions.end());
        auto workload = workloads::parseOptions(arguments);
        if (!workload) {
            return tl::unexpected(workload.error());
        }
        options.settings.profileFromStart = false;
        if (options.settings.method < CountingMethod::Rotate &&
            !options.settings.metrics.needsCode()) {
            options.settings.stepRange = workloads::stepRange;
            options.settings.timedSteps = workload->steps;
            options.settings.keepCounterSteps = false;
        }
        options.workload = std::move(*workload);
    } else if (!words.workloadOptions.empty()) {
        return fail(words.workloadOptions.front() + " needs --workload",
                    "To take counters from a range that your program repeats, use --step RANGE.");
    } else if (words.command.empty()) {
        return fail("name a command after --, or a --workload", seeHelp);
    }
    if (!words.has("--output")) {
        return fail("name the file to write with -o", seeHelp);
    }
    options.command = words.command;
    options.output = words.value("--output");
    if (std::error_code ignored;
        !options.output.has_extension() && !std::filesystem::exists(options.output, ignored)) {
        options.output += ".rafter";
    }
    return {};
}

std::vector<std::string> argumentsForHost(const Words& words) {
    auto arguments = words.workloadOptions;
    for (const auto& [name, value] : words.values) {
        if (name != "--host" && name != "--output" && name != "--progress" &&
            (!value.empty() || name == "--check" || name == "--list-metrics")) {
            arguments.push_back(value.empty() ? name : (name + '=').append(value));
        }
    }
    if (!words.command.empty()) {
        arguments.emplace_back("--");
        arguments.insert(arguments.end(), words.command.begin(), words.command.end());
    }
    return arguments;
}

Result<Options> understand(const Words& words) {
    using enum Options::Action;
    Options options{.action = words.has("--help")             ? Help
                              : words.has("--version")        ? Version
                              : words.has("--list-workloads") ? ListWorkloads
                              : words.has("--list-metrics")   ? ListMetrics
                              : words.has("--check")          ? Check
                                                              : Record};
    const auto filter = readFilter(words);
    const auto metrics = readMetrics(words);
    if (!filter || !metrics) {
        return tl::unexpected(filter ? metrics.error() : filter.error());
    }
    options.settings = {*metrics, *filter, words.value("--profile-from-start") != "off",
                        words.value("--cache-control") == "all", words.value("--step")};
    options.settings.importSource = words.value("--import-source") == "yes";
    if (options.settings.importSource && !metrics->needsCode()) {
        return fail("--import-source yes needs --set source");
    }
    if (const auto method = readMethod(words, options.settings); !method) {
        return tl::unexpected(method.error());
    }
    options.choseMetrics = words.has("--set") || words.has("--metrics") || words.has("--section");
    options.host = words.value("--host");
    if (words.has("--host") && (options.host.empty() || options.host.starts_with('-'))) {
        return fail("--host needs a name as ssh takes it, such as me@server");
    }
    options.hostArguments = argumentsForHost(words);
    options.chip = words.value("--chip");
    std::ranges::transform(options.chip, options.chip.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    options.json = words.value("--format") == "json";
    const auto progress = words.value("--progress");
    options.progress = progress == "lines"  ? ProgressStyle::Lines
                       : progress == "none" ? ProgressStyle::None
                                            : ProgressStyle::Auto;
    if (options.action != Record) {
        return options;
    }
    if (words.has("--chip") || words.has("--format")) {
        return fail("--chip and --format go with --list-metrics", seeHelp);
    }
    return readTarget(words, options).map([&] { return options; });
}

} // namespace

Result<Options> parseOptions(std::span<const std::string> arguments) {
    return sortArguments(arguments, recorderSyntax())
        .map_error([](const Error& error) { return Error{error.cause, seeHelp}; })
        .and_then(checkChoices)
        .and_then(understand);
}

std::string helpText() {
    std::string text(commandSummary);
    text += "\nUsage: rafter record -o OUT [OPTIONS] -- COMMAND...\n"
            "       rafter record -o OUT [OPTIONS] --workload NAME\n\nOptions:\n";
    constexpr std::size_t column = 30;
    const auto addLine = [&](std::string left, std::string_view right) {
        left.resize(std::max(left.size() + 1, column), ' ');
        text.append(left).append(right).append("\n");
    };
    for (const auto& option : optionList) {
        addLine("  " + std::string(option.names) + ' ' + std::string(option.valueName),
                option.help);
        if (!option.choices.empty()) {
            addLine("", '(' + spaced(option.choices) + ')');
        }
    }
    text += "\nSets:\n";
    for (const auto& set : metricSets) {
        addLine("  " + std::string(set.name), set.description);
    }
    text += "\nExamples:\n";
    for (const auto example : commandExamples) {
        text.append("  ").append(example).append("\n");
    }
    return text;
}

} // namespace rafter::recorder
