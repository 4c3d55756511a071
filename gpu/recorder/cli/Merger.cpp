#include "gpu/recorder/cli/Merger.h"

#include "gpu/recorder/metrics/CounterPlan.h"
#include "model/base/Median.h"
#include "model/profile/CounterUnit.h"

#include <algorithm>

namespace rafter::recorder {
namespace {

using records::RecordType;

constexpr std::size_t mostDurationsPerGroup = 1024;

std::uint32_t mapped(const std::vector<std::uint32_t>& indices, std::uint32_t index) {
    return index < indices.size() ? indices[index] : none;
}

} // namespace

Merger::Merger(std::function<void(std::string_view)> sink,
               const std::vector<records::Setting>& settings)
    : m_writer(std::move(sink)) {
    m_writer.tool("rafter");
    m_writer.rows(RecordType::Settings, settings);
}

void Merger::add(std::size_t process, Batch batch) {
    m_originNs = m_originNs ? m_originNs : batch.originNs;
    m_writer.rows(RecordType::Settings, batch.settings);
    auto& indices = m_indices[process];
    addTables(indices, batch);
    for (const auto& event : batch.counters) {
        addCounters(indices, event);
    }
    for (auto& stored : batch.code) {
        const auto kernel = indices.kernels.at(stored.kernel);
        if (const auto code = records::restoreCode(std::move(stored))) {
            m_writer.code(kernel, *code);
        }
    }
    addSlices(process, batch);
    addLaunches(process, std::move(batch.launches));
    addTransfers(indices, std::move(batch.transfers));
    for (auto& origin : batch.transferOrigins) {
        origin.process = m_tables.process(static_cast<std::int64_t>(process));
    }
    m_writer.rows(RecordType::TransferOrigins, batch.transferOrigins);
    for (auto& warning : batch.warnings) {
        warn(warning.id, std::move(warning.message), warning.count);
    }
}

void Merger::warn(std::string_view id, std::string message, std::uint64_t count) {
    m_tables.warn(id, std::move(message), count);
}

void Merger::finish(std::vector<records::Setting> settings) {
    std::vector<records::Group> groups;
    for (std::uint32_t id = 0; id < m_groups.size(); ++id) {
        if (m_groups[id].launches > 0) {
            groups.push_back(settle(id));
        }
    }
    borrowDurations(groups);
    m_writer.rows(RecordType::Groups, groups);
    std::vector<records::StoredSlice> unclosed;
    unclosed.reserve(m_openRanges.size());
    for (const auto& [key, range] : m_openRanges) {
        unclosed.push_back(range);
    }
    m_writer.slices(std::move(unclosed));
    if (const auto quiet = m_measuredLaunches > 0 ? m_quiet.longest() : std::nullopt) {
        settings.push_back({"undisturbed_ns",
                            std::to_string(quiet->startNs) + ' ' + std::to_string(quiet->endNs)});
    }
    settings.push_back({"timing", m_measuredLaunches == 0 ? "traced"
                                  : m_timedLaunches == 0  ? "replayed"
                                                          : "mixed"});
    m_writer.rows(RecordType::Settings, settings);
    m_writer.rows(RecordType::Warnings, warnings());
    m_writer.end();
}

void Merger::addTables(Indices& indices, const Batch& batch) {
    for (const auto& event : batch.devices) {
        indices.devices.push_back(m_tables.device(m_uuids.intern(event.uuid)));
        m_tables.profile().devices[indices.devices.back()] = event.device;
    }
    for (const auto& name : batch.kernels) {
        indices.kernels.push_back(m_tables.kernel(name));
    }
    for (const auto& range : batch.ranges) {
        indices.ranges.push_back(m_tables.range(mapped(indices.ranges, range.parent), range.name));
    }
    for (const auto standIn : batch.groups) {
        m_groups.push_back({mapped(indices.groups, standIn)});
        indices.groups.push_back(static_cast<std::uint32_t>(m_groups.size() - 1));
    }
    writeNewRows();
}

void Merger::addCounters(const Indices& indices, const CounterEvent& event) {
    std::vector<records::CounterColumn> newColumns;
    const auto& earlier = m_groups[indices.groups.at(event.groups.at(0))];
    records::CounterRow row{event.extent == CounterExtent::All ? std::vector<double>()
                                                               : earlier.values};
    double durationNs = earlier.counterDurationNs;
    for (std::size_t index = 0; index < event.names.size(); ++index) {
        const auto& name = event.names[index];
        if (m_columns.find(name) == none) {
            newColumns.push_back({name, counterUnit(name)});
        }
        const auto column = m_columns.intern(name);
        row.numbers.resize(m_columns.size(), missing);
        row.numbers[column] = event.values.at(index);
        durationNs = name == durationCounter ? event.values[index] : durationNs;
    }
    m_writer.rows(RecordType::CounterColumns, newColumns);
    m_writer.rows(RecordType::CounterRows, std::vector{row});

    // Written now as well as at the end, so that a file which is cut off has its counters.
    std::vector<records::Group> groups;
    for (const auto group : event.groups) {
        const auto id = indices.groups.at(group);
        m_groups[id].counterRow = m_counterRows;
        m_groups[id].counterDurationNs = durationNs;
        m_groups[id].extent = std::max(m_groups[id].extent, event.extent);
        m_groups[id].values =
            event.extent == CounterExtent::All ? std::vector<double>() : row.numbers;
        groups.push_back(settle(id));
    }
    m_writer.rows(RecordType::Groups, groups);
    ++m_counterRows;
}

void Merger::addLaunches(std::size_t process, std::vector<LaunchEvent> events) {
    if (events.empty()) {
        return;
    }
    const auto& indices = m_indices[process];
    std::ranges::stable_sort(events, {}, &LaunchEvent::startNs);
    records::LaunchBlock block;
    std::vector<std::uint64_t> keys;
    for (auto& event : events) {
        keys.push_back(event.callKey);
        event.config.smCount = event.smCount > 0 ? std::optional(event.smCount) : std::nullopt;
        if (const auto startNs = sinceOrigin(event.startNs); event.measured) {
            m_quiet.addDisturbance({startNs, startNs});
        } else if (startNs != noTime) {
            m_quiet.addLaunch(startNs);
        }
        block.launches.append(
            {.kernel = indices.kernels.at(event.kernel),
             .config = m_tables.config(event.config),
             .startNs = sinceOrigin(event.startNs),
             .durationNs = event.durationNs,
             .stream = event.stream,
             .device = indices.devices.at(event.device),
             .process = m_tables.process(static_cast<std::int64_t>(process)),
             .range = mapped(indices.ranges, event.range),
             .counterOrigin = event.measured ? CounterOrigin::Measured : CounterOrigin::Shared});
        block.group.push_back(indices.groups.at(event.group));
        auto& group = m_groups[block.group.back()];
        const bool timed = !std::isnan(event.durationNs);
        // A step may prove unfit. Its configurations are then replayed, and need these times.
        for (const auto id : {block.group.back(), group.standIn}) {
            if (timed && id != none && m_groups[id].durationsNs.size() < mostDurationsPerGroup) {
                m_groups[id].durationsNs.push_back(event.durationNs);
            }
        }
        ++group.launches;
        group.kernel = indices.kernels.at(event.kernel);
        group.untimedLaunches += timed ? 0 : 1;
        group.timedNs += timed ? event.durationNs : 0;
        m_timedLaunches += timed ? 1 : 0;
        m_measuredLaunches += event.measured ? 1 : 0;
    }
    m_launches += events.size();
    writeNewRows();
    m_writer.launches(std::move(block));
    m_writer.rows(RecordType::LaunchKeys, keys);
}

void Merger::addTransfers(const Indices& indices, std::vector<Transfer> transfers) {
    for (auto& transfer : transfers) {
        transfer.device = indices.devices.at(transfer.device);
        transfer.range = mapped(indices.ranges, transfer.range);
        transfer.startNs = sinceOrigin(transfer.startNs);
    }
    m_writer.rows(RecordType::Transfers, transfers);
}

void Merger::addSlices(std::size_t process, const Batch& batch) {
    auto& labels = m_indices[process].sliceLabels;
    for (const auto& label : batch.sliceLabels) {
        labels.push_back(static_cast<std::uint32_t>(m_kindOfLabel.size()));
        m_kindOfLabel.push_back(label.kind);
    }
    m_writer.rows(RecordType::SliceLabels, batch.sliceLabels);
    std::vector<records::StoredSlice> whole;
    for (auto slice : batch.slices) {
        slice.process = m_tables.process(static_cast<std::int64_t>(process));
        slice.label = labels.at(slice.label);
        slice.startNs = sinceOrigin(slice.startNs);
        const auto kind = m_kindOfLabel[slice.label];
        if (kind == SliceKind::Overhead) {
            m_quiet.addDisturbance(Interval::lasting(slice.startNs, slice.durationNs));
        } else if (kind != SliceKind::Call) {
            const std::pair key{process, std::exchange(slice.key, 0)};
            if (std::isnan(slice.durationNs)) {
                m_openRanges[key] = slice;
                continue;
            }
            m_openRanges.erase(key);
        }
        whole.push_back(slice);
    }
    m_writer.slices(std::move(whole));
}

void Merger::writeNewRows() {
    const auto& tables = m_tables.profile();
    const auto write = [this](RecordType type, const auto& table, std::size_t& written) {
        m_writer.rows(type, table, std::exchange(written, table.size()));
    };
    write(RecordType::Devices, tables.devices, m_written.devices);
    write(RecordType::Kernels, tables.kernels, m_written.kernels);
    std::vector<records::ConfigSms> partitions;
    for (auto config = m_written.configs; config < tables.configs.size(); ++config) {
        if (const auto count = tables.configs[config].smCount) {
            partitions.push_back({static_cast<std::uint32_t>(config), *count});
        }
    }
    write(RecordType::Configs, tables.configs, m_written.configs);
    m_writer.rows(RecordType::ConfigSms, partitions);
    write(RecordType::Ranges, tables.ranges, m_written.ranges);
}

std::array<double, 4> Merger::coverage() const {
    std::array<double, 4> shares{};
    double totalNs = 0;
    for (std::uint32_t id = 0; id < m_groups.size(); ++id) {
        const auto& group = m_groups[id];
        const double ns = group.timedNs + static_cast<double>(group.untimedLaunches) *
                                              known(settle(id).durationNs).value_or(0);
        shares[static_cast<std::size_t>(countedGroup(id).extent)] += ns;
        totalNs += ns;
    }
    for (double& share : shares) {
        share = totalNs > 0 ? share / totalNs : 0;
    }
    return shares;
}

void Merger::borrowDurations(std::vector<records::Group>& settled) {
    std::map<std::uint32_t, std::vector<double>> durationsOfKernel;
    for (const auto& group : settled) {
        if (!std::isnan(group.durationNs)) {
            durationsOfKernel[m_groups[group.id].kernel].push_back(group.durationNs);
        }
    }
    for (auto& group : settled) {
        if (!std::isnan(group.durationNs)) {
            continue;
        }
        group.durationNs = medianOf(durationsOfKernel[m_groups[group.id].kernel]);
        if (!std::isnan(group.durationNs)) {
            warn("borrowed_times",
                 "Some launches ran only while counters were read, and have no time of their own. "
                 "Each shows the median of its kernel's other launch configurations.",
                 m_groups[group.id].launches);
        }
    }
}

const Merger::Group& Merger::countedGroup(std::uint32_t id) const {
    const auto& group = m_groups[id];
    return group.counterRow == none && group.standIn != none ? m_groups[group.standIn] : group;
}

records::Group Merger::settle(std::uint32_t id) const {
    const auto& own = m_groups[id];
    const auto& counted = countedGroup(id);
    const double undisturbedNs = medianOf(own.durationsNs);
    return {id, counted.counterRow,
            std::isnan(undisturbedNs) ? counted.counterDurationNs : undisturbedNs};
}

// CUPTI's clock is the time of day, which a profile has no need to give away.
std::int64_t Merger::sinceOrigin(std::int64_t timeNs) const {
    return timeNs == noTime ? noTime : timeNs - m_originNs.value_or(0);
}

} // namespace rafter::recorder
