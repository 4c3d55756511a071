#pragma once

#include "model/analysis/timeline/Operators.h"
#include "model/analysis/timeline/Overlap.h"
#include "model/analysis/timeline/Ranks.h"
#include "model/analysis/timeline/Steps.h"
#include "model/profile/Profile.h"
#include "model/profile/metrics/Metric.h"

#include <bitset>
#include <memory>
#include <span>

namespace rafter {

/// Indices into Profile::launches.
using Entries = std::span<const std::uint32_t>;

/// A Profile with its counters resolved into the catalogue's metrics. Immutable, so threads may
/// share it. All analysis starts here.
class Run {
public:
    /// `label` names the run for people; see profileLabel().
    Run(Profile profile, std::string label);

    const Profile& profile() const { return m_profile; }
    const std::string& label() const { return m_label; }

    /// The metrics of one launch: measured, derived, or computed from its configuration.
    const MetricValues& metrics(std::uint32_t entry) const { return m_variants[variant(entry)]; }

    /// Entries of one variant have the same counters, configuration and GPU model.
    std::uint32_t variant(std::uint32_t entry) const { return m_variantOfEntry[entry]; }

    /// Whether any launch has the metric.
    bool has(Metric metric) const { return m_present[static_cast<std::size_t>(metric)]; }
    bool hasCounters() const { return m_profile.counters.rowCount() > 0; }

    /// The first device of the same GPU model as `device`.
    std::uint16_t model(std::uint16_t device) const { return m_modelOfDevice[device]; }

    /// The GPU models that ran kernels, for a title: "NVIDIA H100 80GB HBM3". Empty if unknown.
    const std::string& deviceLabel() const { return m_deviceLabel; }

    /// The kernel time of the whole run; empty if the source has no durations.
    std::optional<double> durationNs() const { return m_durationNs; }

    // Each of these is worked out when it is first asked for.
    const WorkByDevice& work() const;
    const std::optional<Activity>& activity() const;
    const Overlap& overlap() const;
    const StepIndex& stepIndex() const;
    const Operators& operators() const;
    const Ranks& ranks() const;

    /// Null where the run has no undisturbed timeline.
    std::shared_ptr<const Activity> activityIn(const Scope& scope) const;

    /// The time by which these launches lengthen the run; see Overlap. Missing without durations.
    double addedNs(Entries entries) const;

private:
    struct Derived;

    void resolveVariants();

    Profile m_profile;
    std::string m_label;
    std::vector<MetricValues> m_variants;
    std::vector<std::uint32_t> m_variantOfEntry;
    std::vector<std::uint16_t> m_modelOfDevice;
    std::bitset<metricCount> m_present;
    std::string m_deviceLabel;
    std::optional<double> m_durationNs;
    std::shared_ptr<Derived> m_derived;
};

using RunPtr = std::shared_ptr<const Run>;

} // namespace rafter
