#include "gpu/recorder/metrics/TurnPlan.h"

#include "model/base/Ascii.h"
#include "model/base/Missing.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>
#include <set>

namespace rafter::recorder {

namespace {

/// In the order in which they are read.
enum class Topic : std::uint8_t { Overview, Patched, TensorWork, Stalls, Detail, Sparsity };

Topic topicOf(const MetricParts& metric) {
    const auto holds = [&](const char* word) { return text::holds(metric.name, word); };
    if (metric.name.ends_with(".peak_sustained") || holds("cycles_elapsed")) {
        return Topic::Overview;
    }
    if (holds("__sass_")) {
        return Topic::Patched;
    }
    if (holds("__ops_path_tensor")) {
        return holds("_sparsity_on") ? Topic::Sparsity : Topic::TensorWork;
    }
    if (holds("_issue_stalled_")) {
        return Topic::Stalls;
    }
    const auto known = findMetric(metric.name);
    const bool isFirst =
        known && !metric.whileActive && metric.parts.size() == 1 &&
        (info(*known).recorded == Recorded::Quick || *known == Metric::ExecutedInstructions);
    return isFirst ? Topic::Overview : Topic::Detail;
}

/// Puts each counter into the first turn that has room for it.
class TurnPacker {
public:
    explicit TurnPacker(const Chip& chip) : m_chip(chip) {}

    void add(const std::string& counter, Topic topic) {
        if (!m_placed.insert(counter).second) {
            return;
        }
        // Asking takes milliseconds, so a turn that has refused a few of a kind is not asked again.
        const std::pair kind{topic, counter.substr(0, counter.find("__"))};
        const int patience = topic == Topic::Detail || topic == Topic::Overview ? 3 : 1;
        for (auto& turn : m_turns) {
            if (counter.ends_with(".peak_sustained")) {
                turn.counters.push_back(counter);
                return;
            }
            if (turn.refusals[kind] < patience && tryToAdd(turn.counters, counter)) {
                return;
            }
            ++turn.refusals[kind];
        }
        std::vector<std::string> counters{std::string(durationCounter)};
        if (counter != durationCounter && !tryToAdd(counters, counter)) {
            counters = {counter};
        }
        m_turns.push_back({std::move(counters)});
    }

    std::vector<std::vector<std::string>> take() && {
        std::vector<std::vector<std::string>> turns;
        turns.reserve(m_turns.size());
        for (auto& turn : m_turns) {
            turns.push_back(std::move(turn.counters));
        }
        return turns;
    }

private:
    struct Turn {
        std::vector<std::string> counters;
        std::map<std::pair<Topic, std::string>, int> refusals;
    };

    bool tryToAdd(std::vector<std::string>& counters, const std::string& counter) const {
        counters.push_back(counter);
        const bool fits = m_chip.passesOf(counters) == 1;
        if (!fits) {
            counters.pop_back();
        }
        return fits;
    }

    const Chip& m_chip;
    std::vector<Turn> m_turns;
    std::set<std::string> m_placed;
};

/// Remembers the answers for single counters, since throughputs share many of their parts.
class RememberingChip final : public Chip {
public:
    explicit RememberingChip(const Chip& chip) : m_chip(chip) {}

    const std::string& name() const override { return m_chip.name(); }
    const std::vector<std::string>& baseMetrics() const override { return m_chip.baseMetrics(); }
    bool has(const std::string& metric) const override { return m_chip.has(metric); }
    Result<std::size_t> schedule(const std::vector<std::string>& metrics) override {
        return passesOf(metrics);
    }
    std::size_t passesOf(const std::vector<std::string>& metrics) const override {
        const auto [entry, added] = m_passes.try_emplace(metrics);
        return added ? entry->second = m_chip.passesOf(metrics) : entry->second;
    }

private:
    const Chip& m_chip;
    mutable std::map<std::vector<std::string>, std::size_t> m_passes;
};

/// A share of active time takes more room in a pass than the same share of the whole launch, from
/// which it follows. Empty if the plan has no such twin.
std::string elapsedTwinOf(const std::string& metric, const CounterPlan& plan) {
    constexpr std::string_view active = ".avg.pct_of_peak_sustained_active";
    if (!metric.ends_with(active) || metric.starts_with("smsp__") || !findMetric(metric)) {
        return {};
    }
    auto twin =
        metric.substr(0, metric.size() - active.size()) + ".avg.pct_of_peak_sustained_elapsed";
    return std::ranges::find(plan.metrics, twin) == plan.metrics.end() ? "" : twin;
}

/// Empty unless every part has been counted.
std::optional<double> valueOf(const MetricParts& metric, const CounterValues& counted) {
    std::vector<double> parts;
    for (const auto& name : metric.parts) {
        const auto found = counted.find(name);
        if (found == counted.end()) {
            return std::nullopt;
        }
        parts.push_back(found->second);
    }
    if (metric.rule == MetricParts::Rule::Percent) {
        // The two come from different launches.
        return parts[1] > 0 ? std::min(100 * parts[0] / parts[1], 100.0) : missing;
    }
    double value = 0;
    for (const double part : parts) {
        value = metric.rule == MetricParts::Rule::Sum ? value + part : std::fmax(value, part);
    }
    if (!metric.whileActive) {
        return value;
    }
    const auto active = counted.find("sm__cycles_active.avg");
    const auto elapsed = counted.find("sm__cycles_elapsed.avg");
    return active == counted.end() || elapsed == counted.end() || !(active->second > 0)
               ? missing
               : std::min(value * elapsed->second / active->second, 100.0);
}

} // namespace

CounterValues TurnPlan::combine(const CounterValues& counted) const {
    std::set<Topic> unfinished;
    for (const auto& metric : metrics) {
        const auto topic = topicOf(metric);
        if ((topic == Topic::Stalls || topic == Topic::TensorWork) && !valueOf(metric, counted)) {
            unfinished.insert(topic);
        }
    }
    CounterValues values;
    for (const auto& metric : metrics) {
        const auto value = valueOf(metric, counted);
        if (value && !unfinished.contains(topicOf(metric))) {
            values[metric.name] = *value;
        }
    }
    return values;
}

TurnPlan planTurns(const CounterPlan& plan, const Chip& chip) {
    const RememberingChip remembering(chip);
    TurnPlan result;
    for (const auto& name : plan.metrics) {
        auto metric = partsOf(name, remembering);
        if (const auto twin = elapsedTwinOf(name, plan);
            !twin.empty() && topicOf(metric) == Topic::Detail) {
            metric = partsOf(twin, remembering);
            metric.name = info(findMetric(name).value_or(Metric{})).id;
            metric.whileActive = true;
        }
        if (!metric.parts.empty()) {
            result.metrics.push_back(std::move(metric));
        }
    }
    std::ranges::stable_sort(result.metrics, {}, topicOf);
    TurnPacker packer(chip);
    packer.add(std::string(durationCounter), Topic::Overview);
    for (const auto& metric : result.metrics) {
        for (const auto& part : metric.parts) {
            packer.add(part, topicOf(metric));
        }
    }
    result.turns = std::move(packer).take();
    return result;
}

} // namespace rafter::recorder
