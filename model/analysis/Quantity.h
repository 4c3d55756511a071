#pragma once

#include "model/analysis/Summary.h"
#include "model/base/Result.h"
#include "model/base/Units.h"

#include <functional>

namespace rafter {

/// A number of a set of launches, by its name: a figure of their time, a catalogue metric, or a raw
/// counter. Columns, charts' fields and targets are all made from it.
class Quantity {
public:
    using Measure = std::function<std::optional<double>(const Run&, Entries)>;
    using Read = std::function<std::optional<double>(const Summary&)>;

    explicit Quantity(Metric metric);
    /// `run` gives the counter its unit. The quantity is missing in a run that lacks the counter.
    static Quantity ofCounter(const Run& run, const std::string& name);
    /// `name` is that of one of timeFigures().
    static const Quantity& ofTime(std::string_view name);
    /// Those that come from the launches themselves, not from counters.
    static std::span<const Quantity> timeFigures();
    /// Fails on a name that is neither Rafter's nor one of the run's counters.
    static Result<Quantity> find(const Run& run, const std::string& name);

    /// For scripts: "mean_ns".
    const std::string& name() const { return m_name; }
    /// For people: "Mean".
    const std::string& title() const { return m_title; }
    const std::string& help() const { return m_help; }
    Unit unit() const { return m_unit; }

    std::optional<double> of(const Run& run, Entries entries, const Summary& summary) const {
        return m_read ? m_read(summary) : of(run, entries);
    }
    /// Quicker than making a Summary for one number.
    std::optional<double> of(const Run& run, Entries entries) const {
        return m_measure(run, entries);
    }
    std::string format(std::optional<double> value) const;

private:
    Quantity(std::string name, std::string title, std::string help, Unit unit, Measure measure,
             Read read = {});

    std::string m_name;
    std::string m_title;
    std::string m_help;
    Unit m_unit;
    Measure m_measure;
    Read m_read;
    std::optional<std::string> m_counterUnit;
};

} // namespace rafter
