#include "model/profile/records/HostSideReader.h"

#include "model/profile/RangeAttribution.h"

#include <algorithm>

namespace rafter::records {
bool HostSideReader::addSlices(const std::vector<StoredSlice>& rows) {
    std::uint64_t start = 0;
    for (const auto& row : rows) {
        if (row.label >= m_labels.size() ||
            (row.detail != none && row.detail >= m_builder.timeline().details.size())) {
            return false;
        }
        start += static_cast<std::uint64_t>(row.startNs);
        m_builder.add({m_builder.thread(row.process, row.thread), m_labels[row.label],
                       Interval::lasting(static_cast<std::int64_t>(start), row.durationNs), row.key,
                       row.detail});
    }
    return true;
}

bool HostSideReader::apply(RecordType type, FieldReader& fields, Profile& profile) {
    auto& timeline = m_builder.timeline();
    switch (type) {
    case RecordType::SliceLabels:
        for (const auto& label : fields.take<std::vector<SliceLabel>>()) {
            m_labels.push_back(
                m_builder.label(std::min(label.kind, SliceKind::Overhead), label.name));
        }
        return fields.ok();
    case RecordType::SliceDetails:
        return fields.appendTo(timeline.details);
    case RecordType::Slices:
        return addSlices(fields.take<std::vector<StoredSlice>>()) && fields.ok();
    case RecordType::LaunchKeys:
        return fields.appendTo(m_launchKeys);
    case RecordType::TransferOrigins:
        return fields.appendTo(m_origins);
    case RecordType::GraphRuns:
        return fields.appendTo(m_graphs);
    case RecordType::LaunchDetails:
        return fields.appendTo(timeline.launchDetails);
    case RecordType::Job:
        fields.get(profile.job);
        return fields.ok();
    case RecordType::ConfigSms:
        return std::ranges::all_of(
            fields.take<std::vector<ConfigSms>>(), [&](const ConfigSms& row) {
                const bool isValid = row.config < profile.configs.size() && row.smCount > 0;
                if (isValid) {
                    profile.configs[row.config].smCount = row.smCount;
                }
                return isValid;
            });
    default:
        return true;
    }
}

void HostSideReader::finish(Profile& profile) && {
    m_builder.build();
    auto& timeline = m_builder.timeline();
    auto& launches = profile.launches;
    for (std::size_t entry = 0; entry < std::min(launches.size(), m_launchKeys.size()); ++entry) {
        launches.call[entry] = m_builder.findCall(launches.process[entry], m_launchKeys[entry],
                                                  launches.startNs[entry]);
    }
    for (std::size_t index = 0; index < std::min(profile.transfers.size(), m_origins.size());
         ++index) {
        auto& transfer = profile.transfers[index];
        const auto& origin = m_origins[index];
        transfer.stream = origin.stream;
        transfer.process = origin.process;
        transfer.isPageable = origin.isPageable;
        transfer.call = m_builder.findCall(origin.process, origin.key, transfer.startNs);
    }
    for (const auto& graph : m_graphs) {
        if (graph.device < profile.devices.size()) {
            timeline.graphRuns.push_back(
                {Interval::lasting(graph.startNs, graph.durationNs), graph.device, graph.stream,
                 m_builder.findCall(graph.process, graph.key, graph.startNs)});
        }
    }
    std::erase_if(timeline.launchDetails, [&](const LaunchDetail& row) {
        return row.launch >= launches.size() || row.detail >= timeline.details.size();
    });
    std::ranges::sort(timeline.launchDetails, {}, &LaunchDetail::launch);
    profile.timeline = std::move(timeline);
    if (profile.rangeTotals.empty()) {
        constexpr std::uint64_t mostPathBytes = 1 << 30;
        attributeRanges(profile, mostPathBytes);
    }
    if (profile.apiTotals.empty()) {
        profile.apiTotals = callTotals(profile.timeline);
    }
}

} // namespace rafter::records
