#pragma once

#include "model/base/Units.h"
#include "model/profile/metrics/Metric.h"

#include <string>
#include <vector>

namespace rafter {

enum class Better { Neither, Higher, Lower };

/// How the values of several launches become one.
struct Aggregation {
    enum class Kind { Sum, Mean, Ratio };

    Kind kind = Kind::Mean;
    /// Mean: the weight; by duration if this is empty or a launch lacks it. Ratio: the denominator.
    std::optional<Metric> over;
    std::optional<Metric> numerator;

    static constexpr Aggregation sum() { return {Kind::Sum}; }
    static constexpr Aggregation meanBy(Metric weight) { return {Kind::Mean, weight}; }
    static constexpr Aggregation ratio(Metric numerator, Metric denominator) {
        return {Kind::Ratio, denominator, numerator};
    }
};

/// The smallest recording sets that collect a metric. Quick is part of every set with counters,
/// Default holds Memory and Roofline, and Full holds all.
enum class Recorded { Never, Quick, Memory, Roofline, MemoryAndRoofline, Default, Full };

struct MetricInfo {
    Metric metric{};
    std::string id; ///< The name in JSON, CSV and `--expect`; it never changes.
    std::string label;
    Unit unit = Unit::Count;
    Better better = Better::Neither;
    Aggregation aggregation;
    Recorded recorded = Recorded::Never;
    /// ncu's names for it over GPU generations, the preferred one first.
    std::vector<std::string> counters;
    std::string help; ///< One plain sentence.
    /// The counters from which analysis derives it, each with its alternative names.
    std::vector<std::vector<std::string>> inputs;
    std::string_view section; ///< The heading that it is listed under.
};

/// Every metric, in the order of the enumeration.
const std::vector<MetricInfo>& catalogue();

const MetricInfo& info(Metric metric);

/// By id, or by one of ncu's names for it.
std::optional<Metric> findMetric(std::string_view name);

} // namespace rafter
