#include "model/analysis/Expectation.h"

#include "model/import/shared/text/Spelling.h"

namespace rafter {
namespace {

using text::trimmed;

struct ParsedTarget {
    Quantity quantity;
    std::string relation;
    double value = 0;

    bool isMetBy(double actual) const {
        return (relation.ends_with('=') && actual == value) ||
               (relation[0] == '>' && actual > value) || (relation[0] == '<' && actual < value);
    }
};

Result<ParsedTarget> readTarget(const Run& run, const std::string& text) {
    const auto unreadable = fail("cannot read the target \"" + text + '"',
                                 "Write a metric, one of >= <= > < ==, and a value in the metric's "
                                 "unit: 'dram_pct>=70' or 'mean_ns<20us'.");
    const auto begin = text.find_first_of("<>=");
    const auto end = text.find_first_not_of("<>=", begin);
    if (end == std::string::npos) {
        return unreadable;
    }
    const auto relation = text.substr(begin, end - begin);
    if (relation.size() > 2 || (relation.size() == 2 && relation[1] != '=')) {
        return unreadable;
    }
    const auto quantity = Quantity::find(run, std::string(trimmed(text.substr(0, begin))));
    if (!quantity) {
        return tl::unexpected(quantity.error());
    }
    const auto value = parseQuantity(trimmed(text.substr(end)), quantity->unit());
    if (!value) {
        return unreadable;
    }
    return ParsedTarget{*quantity, relation == "=" ? "==" : relation, *value};
}

} // namespace

Result<std::vector<ExpectationResult>> checkExpectations(const Run& run, const Grouping& grouping,
                                                         std::span<const std::string> targets) {
    std::vector<ExpectationResult> results;
    for (const auto& text : targets) {
        const auto target = readTarget(run, text);
        if (!target) {
            return tl::unexpected(target.error());
        }
        if (grouping.groups.empty()) {
            return fail("it holds no kernels to hold to a target", {}, run.label());
        }
        const auto& quantity = target->quantity;
        for (std::size_t group = 0; group < grouping.groups.size(); ++group) {
            const auto summary = summarise(run, grouping, group);
            const auto actual = quantity.of(run, grouping.entries(group), summary);
            results.push_back({summary.name, summary.shortName, quantity.name(), target->relation,
                               target->value, actual, quantity.format(target->value),
                               quantity.format(actual), actual && target->isMetBy(*actual)});
        }
    }
    return results;
}

} // namespace rafter
