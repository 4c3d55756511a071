#pragma once

#include "model/analysis/Summary.h"
#include "model/base/Result.h"
#include "model/base/Units.h"

namespace rafter {

/// A number that comes from the launches themselves, not from counters.
struct TimeFigure {
    std::string_view name;
    Unit unit;
    std::string_view help;
    std::optional<double> (*read)(const Summary&);
};

std::span<const TimeFigure> timeFigures();

/// A number of a table row that a person can ask for by name: a figure of its time, a catalogue
/// metric, or a raw counter.
class Quantity {
public:
    /// Fails on a name that is neither Rafter's nor one of the run's counters.
    static Result<Quantity> find(const Run& run, const std::string& name);

    const std::string& name() const { return m_name; }
    Unit unit() const { return m_unit; }

    std::optional<double> of(const Run& run, Entries entries, const Summary& summary) const;
    std::string format(std::optional<double> value) const;

private:
    std::string m_name;
    Unit m_unit = Unit::Ratio;
    std::optional<double> (*m_figure)(const Summary&) = nullptr;
    std::optional<Metric> m_metric;
    std::uint32_t m_column = none;
    std::string m_counterUnit;
};

} // namespace rafter
