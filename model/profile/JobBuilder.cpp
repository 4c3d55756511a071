#include "model/profile/JobBuilder.h"

#include <algorithm>

namespace rafter {
namespace {

std::int64_t shifted(std::int64_t timeNs, std::int64_t shiftNs) {
    return Interval{timeNs}.hasStart() ? timeNs + shiftNs : noTime;
}

std::uint32_t renumbered(const std::vector<std::uint32_t>& numbers, std::uint32_t index) {
    return index == none ? none : numbers[index];
}

} // namespace

void JobBuilder::add(const Profile& trace, std::uint32_t fallbackRank) {
    auto& job = m_builder.profile();
    if (empty()) {
        job.capture = trace.capture;
        job.job = {{}, trace.job.worldSize, trace.job.clockStartNs};
    }
    const auto shiftNs = trace.job.clockStartNs - job.job.clockStartNs;
    const auto rank = trace.job.rankOfDevice.empty() ? fallbackRank : trace.job.rankOfDevice[0];
    addWork(trace, shiftNs);
    addHostSide(trace.timeline, shiftNs);
    addTotals(trace);
    job.devices.insert(job.devices.end(), trace.devices.begin(), trace.devices.end());
    job.job.rankOfDevice.resize(job.devices.size(), rank);
    for (const auto& warning : trace.warnings) {
        m_builder.warn(warning.id, "Rank " + std::to_string(rank) + ": " + warning.message,
                       warning.count);
    }
    ++m_processes;
}

/// Until finish(), a call is still the slice's index in its own trace.
void JobBuilder::addWork(const Profile& trace, std::int64_t shiftNs) {
    auto& job = m_builder.profile();
    std::vector<std::uint32_t> kernels(trace.kernels.size());
    std::vector<std::uint32_t> configs(trace.configs.size());
    std::vector<std::uint32_t> ranges(trace.ranges.size());
    std::vector<std::uint32_t> operators(trace.operators.size());
    std::ranges::transform(trace.kernels, kernels.begin(),
                           [this](const Kernel& kernel) { return m_builder.kernel(kernel.name); });
    std::ranges::transform(trace.configs, configs.begin(),
                           [this](const LaunchConfig& config) { return m_builder.config(config); });
    for (std::size_t range = 0; range < ranges.size(); ++range) {
        ranges[range] = m_builder.range(renumbered(ranges, trace.ranges[range].parent),
                                        trace.ranges[range].name);
    }
    for (std::uint32_t op = 0; op < operators.size(); ++op) {
        operators[op] = job.operators.intern(trace.operators[op]);
    }
    const auto move = [&](auto& work) {
        work.startNs = shifted(work.startNs, shiftNs);
        work.device += job.devices.size();
        work.process = m_processes;
        work.range = renumbered(ranges, work.range);
    };
    for (const auto& [launch, detail] : trace.timeline.launchDetails) {
        m_host.timeline().launchDetails.push_back(
            {static_cast<std::uint32_t>(job.launches.size() + launch),
             static_cast<std::uint32_t>(m_host.timeline().details.size())});
        m_host.timeline().details.push_back(trace.timeline.details[detail]);
    }
    for (std::size_t entry = 0; entry < trace.launches.size(); ++entry) {
        auto launch = trace.launches[entry];
        move(launch);
        launch.kernel = kernels[launch.kernel];
        launch.config = renumbered(configs, launch.config);
        launch.op = renumbered(operators, launch.op);
        launch.sum = launch.counterRow = none;
        job.launches.append(launch);
    }
    for (auto transfer : trace.transfers) {
        move(transfer);
        job.transfers.push_back(transfer);
    }
}

void JobBuilder::addHostSide(const Timeline& timeline, std::int64_t shiftNs) {
    constexpr double longNs = 200'000;
    std::vector<std::uint32_t> labels(timeline.labels.size());
    std::ranges::transform(timeline.labels, labels.begin(), [this](const SliceLabel& label) {
        return m_host.label(label.kind, label.name);
    });
    std::vector<std::uint32_t> details(timeline.details.size(), none);
    for (const auto& track : timeline.tracks) {
        const auto thread = m_host.thread(m_processes, track.thread);
        for (auto slice = track.begin; slice < track.end; ++slice) {
            const auto& label = timeline.label(slice);
            const auto* detail = timeline.detail(slice);
            const auto time = timeline.time(slice);
            if (m_thin && !track.holdsRanges() && label.role == CallRole::Bookkeeping &&
                time.durationNs() < longNs && (detail == nullptr || !detail->collective)) {
                continue;
            }
            const auto link = timeline.slices.link[slice];
            if (detail != nullptr && details[link] == none) {
                details[link] = static_cast<std::uint32_t>(m_host.timeline().details.size());
                m_host.timeline().details.push_back(*detail);
            }
            m_host.add({thread,
                        labels[timeline.slices.label[slice]],
                        {shifted(time.startNs, shiftNs),
                         timeline.isClosed(slice) ? shifted(time.endNs, shiftNs) : noTime},
                        timeline.keyOf(slice),
                        detail == nullptr ? none : details[link]});
        }
    }
}

void JobBuilder::addTotals(const Profile& trace) {
    auto& job = m_builder.profile();
    for (const auto& total : trace.rangeTotals) {
        const auto index = m_rangeTotals.intern(total.name);
        auto& sum = index < job.rangeTotals.size()
                        ? job.rangeTotals[index]
                        : job.rangeTotals.emplace_back(RangeTotal{total.name});
        addIfKnown(sum.instances, total.instances);
        addIfKnown(sum.cpuNs, total.cpuNs);
        addIfKnown(sum.projectedNs, total.projectedNs);
    }
    for (const auto& total : trace.apiTotals) {
        const auto index = m_apiTotals.intern(total.name);
        auto& sum =
            index < job.apiTotals.size()
                ? job.apiTotals[index]
                : job.apiTotals.emplace_back(ApiTotal{.name = total.name, .minNs = total.minNs});
        addIfKnown(sum.calls, total.calls);
        addIfKnown(sum.totalNs, total.totalNs);
        sum.minNs = std::min(sum.minNs, total.minNs);
        sum.maxNs = std::max(sum.maxNs, total.maxNs);
    }
}

Profile JobBuilder::finish() && {
    auto& job = m_builder.profile();
    m_host.build();
    auto& launches = job.launches;
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        launches.call[entry] = m_host.findCall(launches.process[entry], launches.call[entry] + 1U,
                                               launches.startNs[entry]);
    }
    for (auto& transfer : job.transfers) {
        transfer.call = m_host.findCall(transfer.process, transfer.call + 1U, transfer.startNs);
    }
    job.timeline = std::move(m_host.timeline());
    return std::move(m_builder).finish();
}

} // namespace rafter
