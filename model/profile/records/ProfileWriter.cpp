#include "model/profile/records/ProfileWriter.h"

#include "model/profile/code/KernelCode.h"
#include "model/profile/records/StoredCode.h"

#include <bit>

namespace rafter::records {
namespace {

CounterRow counterRow(const CounterTable& table, std::uint32_t index) {
    const auto numbers = table.numbers(index);
    CounterRow row{{numbers.begin(), numbers.end()}};
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        if (const auto text = table.text(index, column)) {
            row.texts.push_back({column, std::string(*text)});
        }
    }
    return row;
}

} // namespace

ProfileWriter::ProfileWriter(std::function<void(std::string_view)> sink) : m_sink(std::move(sink)) {
    const auto version = std::bit_cast<std::array<char, sizeof formatVersion>>(formatVersion);
    m_sink(std::string(signature).append(version.data(), version.size()));
}

void ProfileWriter::launches(LaunchBlock block) {
    std::uint64_t previous = 0;
    for (auto& start : block.launches.startNs) {
        const auto current = static_cast<std::uint64_t>(start);
        start = static_cast<std::int64_t>(current - std::exchange(previous, current));
    }
    record(RecordType::Launches, block);
}

void ProfileWriter::counters(const CounterTable& table) {
    std::vector<CounterColumn> columns;
    columns.reserve(table.columnCount());
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        columns.push_back({table.name(column), table.unit(column)});
    }
    rows(RecordType::CounterColumns, columns);

    constexpr std::size_t cellsPerRecord = 65536;
    std::vector<CounterRow> batch;
    for (std::uint32_t index = 0; index < table.rowCount(); ++index) {
        batch.push_back(counterRow(table, index));
        if (batch.size() * columns.size() >= cellsPerRecord || index + 1 == table.rowCount()) {
            rows(RecordType::CounterRows, std::exchange(batch, {}));
        }
    }
}

void ProfileWriter::code(std::uint32_t kernel, const CodeProfile& profile) {
    record(RecordType::Code, storeCode(kernel, profile));
}

void ProfileWriter::slices(std::vector<StoredSlice> rows) {
    std::uint64_t previous = 0;
    for (auto& row : rows) {
        const auto current = static_cast<std::uint64_t>(row.startNs);
        row.startNs = static_cast<std::int64_t>(current - std::exchange(previous, current));
    }
    record(RecordType::Slices, rows);
}

void ProfileWriter::hostSide(const Profile& profile) {
    const auto& timeline = profile.timeline;
    const auto keyOf = [](std::uint32_t slice) { return std::uint64_t{slice + 1U}; };
    rows(RecordType::SliceLabels, timeline.labels);
    rows(RecordType::SliceDetails, timeline.details);
    for (const auto& track : timeline.tracks) {
        std::vector<StoredSlice> batch;
        for (auto slice = track.begin; slice < track.end; ++slice) {
            const auto link = timeline.slices.link[slice];
            batch.push_back({track.process, track.thread == none ? link : track.thread,
                             timeline.slices.label[slice], timeline.slices.startNs[slice],
                             timeline.isClosed(slice) ? timeline.time(slice).durationNs() : missing,
                             timeline.keyOf(slice),
                             timeline.detail(slice) == nullptr ? none : link});
            if (batch.size() == rowsPerRecord || slice + 1 == track.end) {
                slices(std::exchange(batch, {}));
            }
        }
    }
    std::vector<std::uint64_t> keys(timeline.empty() ? 0 : profile.launches.size());
    std::transform(profile.launches.call.begin(), profile.launches.call.begin() + std::ssize(keys),
                   keys.begin(), keyOf);
    rows(RecordType::LaunchKeys, keys);
    std::vector<TransferOrigin> origins;
    origins.reserve(profile.transfers.size());
    for (const auto& transfer : profile.transfers) {
        origins.push_back(
            {keyOf(transfer.call), transfer.process, transfer.stream, transfer.isPageable});
    }
    rows(RecordType::TransferOrigins, origins);
    std::vector<StoredGraphRun> graphs;
    graphs.reserve(timeline.graphRuns.size());
    for (const auto& [time, device, stream, call] : timeline.graphRuns) {
        graphs.push_back({time.startNs, time.durationNs(), device,
                          call == none ? std::uint16_t{0} : timeline.trackOf(call).process, stream,
                          keyOf(call)});
    }
    rows(RecordType::GraphRuns, graphs);
    rows(RecordType::LaunchDetails, timeline.launchDetails);
}

void ProfileWriter::profile(const Profile& profile, bool withSource) {
    tool(profile.capture.tool);
    std::vector<Setting> settings;
    settings.reserve(profile.capture.settings.size());
    for (const auto& [key, value] : profile.capture.settings) {
        settings.push_back({key, value});
    }
    std::vector<std::string> operators;
    operators.reserve(profile.operators.size());
    for (std::uint32_t index = 0; index < profile.operators.size(); ++index) {
        operators.push_back(profile.operators[index]);
    }
    rows(RecordType::Settings, settings);
    rows(RecordType::Warnings, profile.warnings);
    rows(RecordType::Devices, profile.devices);
    rows(RecordType::Kernels, profile.kernels);
    rows(RecordType::Configs, profile.configs);
    rows(RecordType::Sums, profile.sums);
    rows(RecordType::Ranges, profile.ranges);
    rows(RecordType::Operators, operators);
    counters(profile.counters);

    LaunchBlock block;
    for (std::size_t index = 0; index < profile.launches.size(); ++index) {
        block.launches.append(profile.launches[index]);
        if (block.launches.size() == rowsPerRecord || index + 1 == profile.launches.size()) {
            launches(std::exchange(block, {}));
        }
    }
    rows(RecordType::Transfers, profile.transfers);
    rows(RecordType::RangeTotals, profile.rangeTotals);
    rows(RecordType::ApiTotals, profile.apiTotals);
    for (std::uint32_t kernel = 0; kernel < profile.kernels.size(); ++kernel) {
        const auto& whole = profile.kernels[kernel].code;
        if (const auto builds = withSource ? whole : withoutSource(whole);
            builds && builds->profiles()) {
            for (const auto& build : *builds->profiles()) {
                code(kernel, build);
            }
        }
    }
    hostSide(profile);
    if (!profile.job.rankOfDevice.empty()) {
        record(RecordType::Job, profile.job);
    }
    std::vector<ConfigSms> partitions;
    for (std::uint32_t config = 0; config < profile.configs.size(); ++config) {
        if (const auto count = profile.configs[config].smCount) {
            partitions.push_back({config, *count});
        }
    }
    rows(RecordType::ConfigSms, partitions);
    end();
}

void ProfileWriter::emitRecord(RecordType type, std::string_view payload) {
    std::string bytes;
    appendRecord(bytes, static_cast<std::uint16_t>(type), payload);
    m_sink(bytes);
}

} // namespace rafter::records
