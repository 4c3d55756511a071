#include "gpu/recorder/metrics/CounterPlan.h"

#include "model/profile/metrics/Catalogue.h"
#include "model/profile/metrics/FlopCounters.h"

#include <algorithm>

namespace rafter::recorder {
namespace {

bool holds(MetricSet set, Recorded recorded) {
    const bool broad = set >= MetricSet::Default;
    switch (recorded) {
    case Recorded::Never:
        return false;
    case Recorded::Quick:
        return set != MetricSet::Time;
    case Recorded::Memory:
        return broad || set == MetricSet::Memory;
    case Recorded::Roofline:
        return broad || set == MetricSet::Roofline;
    case Recorded::MemoryAndRoofline:
        return set >= MetricSet::Memory;
    case Recorded::Default:
        return broad;
    case Recorded::Full:
        return set >= MetricSet::Full;
    }
    return false;
}

/// What `full` adds that the catalogue has no entry for.
std::vector<std::string> detailCounters() {
    std::vector<std::string> names{
        "sm__inst_executed.avg.per_cycle_active",
        "smsp__warps_active.avg.per_cycle_active",
        "smsp__warps_eligible.avg.per_cycle_active",
        "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio",
        "smsp__inst_executed_op_branch.sum",
        "lts__t_bytes.sum",
        "l1tex__t_bytes.sum",
    };
    const auto addEach = [&](const std::string& prefix, std::initializer_list<const char*> words,
                             const char* suffix) {
        for (const char* word : words) {
            names.push_back(prefix + word + suffix);
        }
    };
    addEach("sm__inst_executed_pipe_",
            {"adu", "alu", "cbu", "fma", "fp16", "fp64", "lsu", "tex", "tma", "uniform", "xu"},
            ".avg.pct_of_peak_sustained_active");
    addEach("smsp__inst_executed_op_",
            {"global_ld", "global_st", "local_ld", "local_st", "shared_ld", "shared_st"}, ".sum");
    addEach("l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_", {"ld", "st"}, ".sum");
    addEach("lts__t_sectors_", {"op_read", "op_write", "op_atom", "op_red", "lookup_miss"}, ".sum");
    return names;
}

class Selection {
public:
    explicit Selection(const Chip& chip) : m_chip(chip) {}

    /// False if the chip has no such metric.
    bool add(const std::string& name) {
        if (std::ranges::find(m_names, name) != m_names.end()) {
            return true;
        }
        const bool exists = m_chip.has(name);
        if (exists) {
            m_names.push_back(name);
        }
        return exists;
    }

    /// False if the chip has neither its counter nor any of its inputs.
    bool add(const MetricInfo& metric) {
        bool found = addFirstOf(metric.counters);
        for (const auto& alternatives : metric.inputs) {
            found = addFirstOf(alternatives) || found;
        }
        return found;
    }

    void addSet(MetricSet set) {
        for (const auto& metric : catalogue()) {
            if (holds(set, metric.recorded)) {
                add(metric);
            }
        }
        if (holds(set, Recorded::Roofline)) {
            addTensorCounters();
        }
        if (set >= MetricSet::Full) {
            for (const auto& name : detailCounters()) {
                add(name);
            }
        }
    }

    /// A full name, a catalogue id, or a base name, which ncu too takes for its usual suffixes.
    bool addTyped(const std::string& name) {
        if (add(name)) {
            return true;
        }
        if (const auto metric = findMetric(name); metric && add(info(*metric))) {
            return true;
        }
        bool found = false;
        for (const char* suffix : {".sum", ".avg", ".min", ".max", ".pct", ".ratio"}) {
            found = add(name + suffix) || found;
        }
        return found || add(name + ".avg.pct_of_peak_sustained_elapsed");
    }

    std::vector<std::string> take() && { return std::move(m_names); }

private:
    bool addFirstOf(const std::vector<std::string>& alternatives) {
        return std::ranges::any_of(alternatives, [this](const auto& name) { return add(name); });
    }

    void addTensorCounters() {
        for (const auto& counter : tensorCounters(m_chip.baseMetrics())) {
            // Sparse work has a roof that is twice as high.
            if (counter.counted || counter.sparsity == "on") {
                add(counter.name + ".sum");
            }
            if (counter.counted || counter.hasDensePeak()) {
                add(counter.name + ".sum.peak_sustained");
            }
        }
    }

    const Chip& m_chip;
    std::vector<std::string> m_names;
};

} // namespace

Result<CounterPlan> planCounters(const MetricRequest& request, Chip& chip) {
    if (!request.needsCounters()) {
        return CounterPlan{};
    }
    Selection selection(chip);
    selection.add(std::string(durationCounter));
    selection.addSet(request.set);
    for (const auto& name : request.names) {
        if (!selection.addTyped(name)) {
            return fail(chip.name() + " has no counter named " + name,
                        "Run `rafter record --list-metrics --set full` to see some that it has. "
                        "Names that start with derived__, launch__ or memory_ exist only in ncu.");
        }
    }
    auto metrics = std::move(selection).take();
    const bool lacksDram =
        request.set != MetricSet::Time &&
        std::ranges::none_of(metrics, [](const auto& name) { return name.starts_with("dram__"); });
    return chip.schedule(metrics).map(
        [&](std::size_t passes) { return CounterPlan{std::move(metrics), passes, lacksDram}; });
}

} // namespace rafter::recorder
