#include "gpu/workloads/WorkloadOptions.h"

#include "gpu/arguments/SortedArguments.h"

#include <algorithm>
#include <charconv>
#include <functional>

namespace rafter::workloads {
namespace {

template <typename Items, typename NameOf = std::identity>
std::string joined(const Items& items, std::string_view separator, NameOf nameOf = {}) {
    std::string text;
    for (const auto& item : items) {
        text += text.empty() ? "" : separator;
        text += std::invoke(nameOf, item);
    }
    return text;
}

std::string limitsOf(const SizeOption& option) {
    return std::to_string(option.minimum) + " to " + std::to_string(option.maximum) +
           (option.multipleOf > 1 ? " in steps of " + std::to_string(option.multipleOf) : "");
}

Result<void> setNumber(int& target, const SizeOption& option, const std::string& text) {
    int value = 0;
    const auto* last = text.data() + text.size();
    const auto [end, problem] = std::from_chars(text.data(), last, value);
    if (problem != std::errc{} || end != last || value < option.minimum || value > option.maximum ||
        value % option.multipleOf != 0) {
        return fail("--" + std::string(option.name) + " cannot be '" + text + "'",
                    "Give a whole number from " + limitsOf(option) + ".");
    }
    target = value;
    return {};
}

Result<void> setVariant(WorkloadOptions& options, const std::string& text) {
    const auto variants = options.workload->variants;
    const auto found = std::ranges::find(variants, text);
    if (found == variants.end()) {
        return fail(std::string(options.workload->name) + " has no variant '" + text + "'",
                    variants.empty() ? "Leave out --variant."
                                     : "Choose " + joined(variants, " or ") + ".");
    }
    options.variant = *found;
    return {};
}

/// `name` is one that the workload takes, without dashes.
Result<void> setOption(WorkloadOptions& options, const std::string& name, const std::string& text) {
    if (const auto* size = findSize(*options.workload, name)) {
        return setNumber(options.sizes[size->name], *size, text);
    }
    return name == stepsOption.name ? setNumber(options.steps, stepsOption, text)
                                    : setVariant(options, text);
}

std::vector<OptionSyntax> syntaxOf(const WorkloadInfo& workload) {
    std::vector<OptionSyntax> syntax{{"--variant"}, {"--" + std::string(stepsOption.name)}};
    for (const auto& size : workload.sizes) {
        syntax.push_back({"--" + std::string(size.name)});
    }
    return syntax;
}

WorkloadOptions defaultsOf(const WorkloadInfo& workload) {
    WorkloadOptions options{.workload = &workload};
    if (!workload.variants.empty()) {
        options.variant = workload.variants.front();
    }
    for (const auto& size : workload.sizes) {
        options.sizes[size.name] = static_cast<int>(size.defaultValue);
    }
    return options;
}

} // namespace

Result<WorkloadOptions> parseOptions(std::span<const std::string> arguments) {
    const auto* workload = arguments.empty() ? nullptr : findWorkload(arguments.front());
    if (!workload) {
        return fail(arguments.empty() ? "no workload was named"
                                      : "there is no workload '" + arguments.front() + "'",
                    "Choose one of " + joined(workloadList, ", ", &WorkloadInfo::name) + ".");
    }
    const auto sorted = sortArguments(arguments.subspan(1), syntaxOf(*workload));
    if (!sorted) {
        return tl::unexpected(sorted.error());
    }
    if (sorted->unknownOption) {
        return fail(std::string(workload->name) + " has no option " + *sorted->unknownOption,
                    "Its sizes are --" + joined(workload->sizes, ", --", &SizeOption::name) + ".");
    }
    if (!sorted->command.empty()) {
        return fail("'" + sorted->command.front() + "' is not an option");
    }
    auto options = defaultsOf(*workload);
    for (const auto& [name, value] : sorted->options) {
        if (const auto set = setOption(options, name.substr(2), value); !set) {
            return tl::unexpected(set.error());
        }
    }
    return options;
}

std::string describeWorkloads() {
    std::string text;
    const auto addLine = [&text](std::string left, std::string_view right) {
        constexpr std::size_t column = 34;
        left.resize(std::max(left.size() + 1, column), ' ');
        text.append(left).append(right).append("\n");
    };
    for (const auto& workload : workloadList) {
        addLine(std::string(workload.name), workload.description);
        if (!workload.variants.empty()) {
            addLine("  --variant " + std::string(workload.variants.front()),
                    joined(workload.variants, " or "));
        }
        for (const auto& size : workload.sizes) {
            addLine("  --" + std::string(size.name) + " " + std::to_string(size.defaultValue),
                    std::string(size.description) + ": " + limitsOf(size));
        }
    }
    return text;
}

} // namespace rafter::workloads
