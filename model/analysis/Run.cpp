#include "model/analysis/Run.h"

#include "model/analysis/Occupancy.h"
#include "model/analysis/metrics/CounterReader.h"

#include <algorithm>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace rafter {
namespace {

void addLaunchMetrics(MetricValues& metrics, const LaunchConfig& config, const Device& device) {
    const auto number = [](auto value) { return value ? static_cast<double>(*value) : missing; };
    metrics.fill(Metric::GridBlocks, config.grid ? volume(*config.grid) : missing);
    metrics.fill(Metric::BlockThreads, config.block ? volume(*config.block) : missing);
    metrics.fill(Metric::Registers, number(config.registersPerThread));
    metrics.fill(Metric::SharedBytesPerBlock, number(config.sharedBytes));
    if (const auto occupancy = computeOccupancy(config, device)) {
        metrics.fill(Metric::TheoreticalOccupancyPct, occupancy->theoreticalPct);
        metrics.fill(Metric::Waves, occupancy->waves.value_or(missing));
    }
}

bool sameModel(const Device& first, const Device& second) {
    return first.name == second.name && first.computeCapability == second.computeCapability &&
           first.smCount == second.smCount;
}

/// Calls `work` with every index below `count`, on as many threads as that is worth.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t worthAThread = 500;
    const auto threads = std::clamp<std::size_t>(count / worthAThread, 1,
                                                 std::max(1U, std::thread::hardware_concurrency()));
    const auto workOnShare = [&](std::size_t share) {
        for (auto index = count * share / threads; index < count * (share + 1) / threads; ++index) {
            work(index);
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t share = 1; share < threads; ++share) {
        others.push_back(std::async(workOnShare, share));
    }
    workOnShare(0);
    for (auto& other : others) {
        other.get();
    }
}

template <typename Value>
class OnDemand {
public:
    template <typename Make>
    const Value& get(const Make& make) {
        std::call_once(m_made, [&] { m_value = make(); });
        return m_value;
    }

private:
    std::once_flag m_made;
    Value m_value;
};

using VariantKey = std::array<std::uint32_t, 3>;

struct VariantHash {
    std::size_t operator()(const VariantKey& key) const {
        return (std::size_t{key[0]} * 0x9E3779B1U + key[1]) * 31 + key[2];
    }
};

} // namespace

struct Run::Derived {
    OnDemand<WorkByDevice> work;
    OnDemand<std::optional<Activity>> activity;
    OnDemand<Overlap> overlap;
    OnDemand<StepIndex> stepIndex;
    OnDemand<Operators> operators;
    OnDemand<Ranks> ranks;
};

const WorkByDevice& Run::work() const {
    return m_derived->work.get([this] { return workByDevice(m_profile); });
}

const std::optional<Activity>& Run::activity() const {
    return m_derived->activity.get([this] { return activityOf(m_profile, work()); });
}

const Overlap& Run::overlap() const {
    return m_derived->overlap.get([this] { return overlapOf(m_profile, work()); });
}

const StepIndex& Run::stepIndex() const {
    return m_derived->stepIndex.get([this] { return findSteps(m_profile); });
}

const Operators& Run::operators() const {
    return m_derived->operators.get([this] { return findOperators(m_profile); });
}

const Ranks& Run::ranks() const {
    return m_derived->ranks.get(
        [this] { return activity() ? compareRanks(m_profile, work(), *activity()) : Ranks(); });
}

std::shared_ptr<const Activity> Run::activityIn(const Scope& scope) const {
    if (scope == Scope()) {
        return activity() ? std::shared_ptr<const Activity>(m_derived, &*activity()) : nullptr;
    }
    auto part = activityOf(m_profile, work(), scope);
    return part ? std::make_shared<const Activity>(std::move(*part)) : nullptr;
}

double Run::addedNs(Entries entries) const {
    const auto& hiddenNs = overlap().hiddenNs;
    double totalNs = 0;
    bool timed = false;
    for (const auto entry : entries) {
        if (const auto durationNs = known(m_profile.launches.durationNs[entry])) {
            totalNs += std::max(0.0, *durationNs - (hiddenNs.empty() ? 0 : hiddenNs[entry]));
            timed = true;
        }
    }
    return timed ? totalNs : missing;
}

Run::Run(Profile profile, std::string label)
    : m_profile(std::move(profile)), m_label(std::move(label)),
      m_derived(std::make_shared<Derived>()) {
    const auto& devices = m_profile.devices;
    for (const auto& device : devices) {
        const auto first = std::ranges::find_if(
            devices, [&](const Device& other) { return sameModel(device, other); });
        m_modelOfDevice.push_back(static_cast<std::uint16_t>(first - devices.begin()));
    }
    std::vector<bool> used(devices.size(), m_profile.launches.empty());
    double totalNs = 0;
    bool timed = false;
    for (std::size_t entry = 0; entry < m_profile.launches.size(); ++entry) {
        used[model(m_profile.launches.device[entry])] = true;
        if (const auto durationNs = known(m_profile.launches.durationNs[entry])) {
            totalNs += *durationNs;
            timed = true;
        }
    }
    m_durationNs = timed ? std::optional(totalNs) : std::nullopt;
    for (std::size_t device = 0; device < devices.size(); ++device) {
        if (used[device] && m_modelOfDevice[device] == device && !devices[device].name.empty()) {
            m_deviceLabel += (m_deviceLabel.empty() ? "" : " + ") + devices[device].name;
        }
    }
    resolveVariants();
}

void Run::resolveVariants() {
    const auto& launches = m_profile.launches;
    std::unordered_map<VariantKey, std::uint32_t, VariantHash> variants;
    std::vector<std::size_t> firstEntries;
    m_variantOfEntry.resize(launches.size());
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        const auto [variant, added] = variants.try_emplace(
            {launches.counterRow[entry], launches.config[entry], model(launches.device[entry])},
            firstEntries.size());
        m_variantOfEntry[entry] = variant->second;
        if (added) {
            firstEntries.push_back(entry);
        }
    }
    const CounterReader reader(m_profile.counters);
    m_variants.resize(firstEntries.size());
    inParallel(firstEntries.size(), [&](std::size_t variant) {
        const auto entry = firstEntries[variant];
        const auto device = m_profile.deviceFor(entry);
        const double meanNs = launches.durationNs[entry] /
                              static_cast<double>(m_profile.launchCount(entry).value_or(1));
        if (const auto row = launches.counterRow[entry]; row != none) {
            m_variants[variant] = reader.read(row, device, meanNs);
        }
        if (const auto config = launches.config[entry]; config != none) {
            addLaunchMetrics(m_variants[variant], m_profile.configs[config], device);
            discountSharedTraffic(m_variants[variant]);
        }
    });
    for (std::size_t index = 0; index < metricCount; ++index) {
        m_present[index] = std::ranges::any_of(m_variants, [index](const MetricValues& metrics) {
            return metrics[static_cast<Metric>(index)].has_value();
        });
    }
}

} // namespace rafter
