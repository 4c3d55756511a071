#include "ui/charts/kinds/RunCaptions.h"

#include "model/analysis/ShellCommands.h"
#include "model/analysis/Subset.h"
#include "model/analysis/Wording.h"
#include "model/base/Utf8.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/look/ChartColours.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

bool hasInferredUnits(const ChartInput& input) {
    return std::ranges::any_of(
        runsOf(input), [](const Run* run) { return run->profile().capture.hasInferredUnits(); });
}

std::string joinParts(const std::vector<std::string>& parts) {
    std::string text;
    for (const auto& part : parts) {
        text += part.empty() || text.empty() ? part : " · " + part;
    }
    return text;
}

std::string workText(const Comparison& comparison) {
    const auto& work = comparison.workRatio;
    if (!work || std::abs(work->value - 1) <= 0.02) {
        return {};
    }
    return work->from == WorkRatio::From::Steps
               ? fmt::format("B ran {:.3g}× the steps", work->value)
               : fmt::format("B did an estimated {:.3g}× the work", work->value);
}

std::string describeSides(const Comparison& comparison) {
    const auto& device = comparison.other->deviceLabel();
    const bool oneDevice = comparison.base->deviceLabel() == device;
    const auto side = [oneDevice](const Run& run, double durationNs) {
        const bool named = !oneDevice && !run.deviceLabel().empty();
        return timeText(durationNs) + (named ? " on " + run.deviceLabel() : "");
    };
    return joinParts({oneDevice ? device : "",
                      "kernel time " + side(*comparison.base, comparison.baseNs) + " in A, " +
                          side(*comparison.other, comparison.otherNs) + " in B",
                      workText(comparison)});
}

} // namespace

std::vector<const Run*> runsOf(const ChartInput& input) {
    if (input.comparison) {
        return {input.comparison->base.get(), input.comparison->other.get()};
    }
    return input.run ? std::vector{input.run.get()} : std::vector<const Run*>{};
}

std::vector<std::string> allRunLabels(const ChartInput& input) {
    auto labels = input.trend ? input.trend->labels : std::vector<std::string>();
    for (const auto* run : input.trend ? std::vector<const Run*>() : runsOf(input)) {
        labels.push_back(run->label());
    }
    for (std::size_t run = 0; run < std::min(labels.size(), input.edits.runLabels.size()); ++run) {
        labels[run] = printableUtf8(input.edits.runLabels[run]);
    }
    return labels;
}

std::vector<std::string> runLabelsOf(const ChartInput& input) {
    auto all = allRunLabels(input);
    if (!input.trend) {
        return all;
    }
    std::vector<std::string> labels;
    for (const auto* run : runsOf(input)) {
        const auto found = std::ranges::find(input.trend->labels, run->label());
        labels.push_back(found == input.trend->labels.end()
                             ? run->label()
                             : all[found - input.trend->labels.begin()]);
    }
    return labels;
}

void addRunLegend(const std::vector<std::string>& labels, LegendEntry::Mark base,
                  LegendEntry::Mark other, ChartData& data) {
    for (std::size_t side = 0; side < 2; ++side) {
        data.legend.push_back(
            {side == 0 ? base : other,
             sideLetter(side) + (labels[side].empty() ? "" : ": " + labels[side]),
             other == LegendEntry::Mark::Dot && side == 1 ? occupancyColour({}) : QColor()});
    }
}

std::string sideLetter(std::size_t side) {
    return side == 0 ? "A" : "B";
}

bool holds(const ChartInput& input, Metric metric) {
    return std::ranges::any_of(runsOf(input),
                               [metric](const Run* run) { return run->has(metric); });
}

std::string adviceToCollect(const ChartInput& input, const std::vector<Metric>& metrics) {
    return runsOf(input).back()->profile().mayBeOfNvidia()
               ? "To collect that: " + collectCommand(metrics)
               : "";
}

std::optional<Unavailable> require(const ChartInput& input, std::vector<Metric> metrics) {
    std::erase_if(metrics, [&](Metric metric) { return holds(input, metric); });
    if (metrics.empty()) {
        return std::nullopt;
    }
    std::vector<std::string> names(metrics.size());
    std::ranges::transform(metrics, names.begin(), [](Metric metric) {
        return info(metric).label + " (" + info(metric).id + ')';
    });
    return Unavailable{"the profile lacks " + listInWords(names), adviceToCollect(input, metrics)};
}

std::optional<Unavailable> requireGrouping(const ChartInput& input, GroupBy by) {
    if (std::ranges::any_of(runsOf(input), [by](const Run* run) { return canGroupBy(*run, by); })) {
        return std::nullopt;
    }
    return Unavailable{"the profile ties no kernel to a" +
                           std::string(by == GroupBy::Operator ? "n " : " ") +
                           std::string(groupById(by)),
                       std::string(info(by).needs)};
}

std::string describeSource(const ChartInput& input) {
    if (input.comparison) {
        return capitalised(describeSides(*input.comparison));
    }
    const auto& profile = input.run->profile();
    std::vector parts{runLabelsOf(input).front(), input.run->deviceLabel()};
    if (const auto launches = countLaunches(profile, input.entries); launches > 0U) {
        parts.push_back(counted(*launches, "launch", "launches"));
    }
    if (const auto durationNs = totalDurationNs(profile, input.entries)) {
        const bool whole = isWholeRun(*input.run, input.entries);
        parts.push_back(timeText(durationNs) +
                        (whole ? "" : " of " + timeText(input.run->durationNs())));
    }
    return joinParts(parts);
}

std::optional<std::string> unitCaveat(const ChartInput& input) {
    if (hasInferredUnits(input)) {
        return "The file states no units for time and bandwidth; they are inferred.";
    }
    if (std::ranges::any_of(runsOf(input), [](const Run* run) {
            return run->profile().has(Caveat::SuspectUnits);
        })) {
        return "The file's units look wrong; times and bandwidths are shown as written.";
    }
    return std::nullopt;
}

DisplayUnit displayUnit(Unit unit, double largest) {
    const std::string symbol(unitSymbol(unit));
    std::vector<std::string> steps{symbol};
    if (unit == Unit::Nanoseconds) {
        steps = {"ns", "µs", "ms", "s"};
    } else if (unit == Unit::Count) {
        steps = {"", "thousands", "millions", "billions", "trillions"};
    } else if (unit != Unit::Percent && unit != Unit::Ratio && unit != Unit::FlopPerByte) {
        for (const char prefix : std::string_view("kMGTP")) {
            steps.push_back(prefix + symbol);
        }
    }
    double size = 1;
    std::size_t step = 0;
    for (; largest / size >= 10'000 && step + 1 < steps.size(); ++step) {
        size *= 1000;
    }
    return {size, steps[step]};
}

std::string axisTitle(const ChartInput& input, std::string_view label, Unit unit,
                      std::string_view symbol) {
    if (symbol.empty()) {
        return std::string(label);
    }
    const bool inferred =
        (unit == Unit::Nanoseconds || unit == Unit::BytesPerSecond || unit == Unit::Bytes) &&
        hasInferredUnits(input);
    return std::string(label) + " (" + std::string(symbol) + (inferred ? ", inferred)" : ")");
}

std::string capitalised(std::string_view text) {
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') {
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    }
    return result;
}

std::string listInWords(const std::vector<std::string>& words) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        text += index == 0 ? "" : index + 1 == words.size() ? " and " : ", ";
        text += words[index];
    }
    return text;
}

} // namespace rafter
