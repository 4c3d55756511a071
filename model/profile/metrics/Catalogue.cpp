#include "model/profile/metrics/Catalogue.h"

#include "model/profile/metrics/CatalogueSections.h"

#include <algorithm>

namespace rafter {

const std::vector<MetricInfo>& catalogue() {
    // Never destroyed: the recorder reads it on a thread of its own while a program exits.
    static const auto* const entries = new std::vector<MetricInfo>([] {
        namespace sections = catalogue_sections;
        std::vector<MetricInfo> all(metricCount);
        const auto add = [&all](std::string_view heading, sections::Entries section) {
            for (auto& entry : section) {
                entry.section = heading;
                all[static_cast<std::size_t>(entry.metric)] = std::move(entry);
            }
        };
        add("Throughput", sections::throughput());
        add("Launch and occupancy", sections::launch());
        add("Instructions", sections::instructions());
        add("Memory traffic", sections::traffic());
        add("Access patterns", sections::globalAccess());
        add("Access patterns", sections::sharedAndLocalAccess());
        add("Arithmetic", sections::arithmetic());
        add("Peaks", sections::peaks());
        add("Warp stalls", sections::stalls());
        return all;
    }());
    return *entries;
}

const MetricInfo& info(Metric metric) {
    return catalogue()[static_cast<std::size_t>(metric)];
}

std::optional<Metric> findMetric(std::string_view name) {
    for (const auto& entry : catalogue()) {
        if (entry.id == name || std::ranges::find(entry.counters, name) != entry.counters.end()) {
            return entry.metric;
        }
    }
    return std::nullopt;
}

} // namespace rafter
