#include "model/import/shared/trace/TraceBuilder.h"

#include "model/base/Ascii.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/trace/TraceChecks.h"
#include "model/profile/RangeAttribution.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace rafter {

SliceKind operatorKindOf(std::string_view name) {
    return !name.starts_with("aten::") && text::holds(name, "Backward") ? SliceKind::Backward
                                                                        : SliceKind::Operator;
}

SliceKind rangeKindOf(std::string_view name) {
    const bool isLibrarys = name.starts_with("nccl") || name.starts_with("gloo:") ||
                            name.starts_with("cub::") || name.starts_with("thrust::") ||
                            name.starts_with("cublas") || name.starts_with("cudnn");
    return isLibrarys ? SliceKind::LibraryRange : SliceKind::Range;
}

void TraceBuilder::reserveLaunches(std::size_t count) {
    m_builder.profile().launches.reserve(count);
    m_launchKeys.reserve(count);
}

std::uint32_t TraceBuilder::configIndex(const LaunchConfig& config) {
    std::uint64_t hash = config.registersPerThread.value_or(0) + config.sharedBytes.value_or(0);
    for (const auto& dimensions : {config.grid, config.block}) {
        for (const auto size : dimensions.value_or(Dim3{})) {
            hash = (hash + size) * 0x9E3779B97F4A7C15ULL;
        }
    }
    auto& index = m_recentConfigs[(hash >> 40U) % m_recentConfigs.size()];
    if (index == none || m_builder.profile().configs[index] != config) {
        index = m_builder.config(config);
    }
    return index;
}

void TraceBuilder::addLaunch(std::uint32_t kernel, const LaunchConfig& config,
                             const TracedWork& work) {
    m_builder.profile().launches.append({
        .kernel = kernel,
        .config = configIndex(config),
        .startNs = work.startNs(),
        .durationNs = work.time.durationNs(),
        .stream = work.stream,
        .device = work.device,
        .process = work.process,
    });
    m_launchKeys.push_back(keyOf(work.correlation));
}

void TraceBuilder::addTransfer(TransferKind kind, double bytes, std::optional<bool> isPageable,
                               const TracedWork& work) {
    m_builder.profile().transfers.push_back({
        .kind = kind,
        .device = work.device,
        .startNs = work.startNs(),
        .durationNs = work.time.durationNs(),
        .bytes = bytes,
        .stream = work.stream,
        .process = work.process,
        .isPageable = isPageable,
    });
    m_transferKeys.push_back(keyOf(work.correlation));
}

void TraceBuilder::addGraphRun(const TracedWork& work) {
    m_host.timeline().graphRuns.push_back({work.time, work.device, work.stream});
    m_graphKeys.emplace_back(work.process, keyOf(work.correlation));
}

void TraceBuilder::findCalls() {
    auto& profile = m_builder.profile();
    auto& launches = profile.launches;
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        launches.call[entry] =
            m_host.findCall(launches.process[entry], m_launchKeys[entry], launches.startNs[entry]);
    }
    for (std::size_t index = 0; auto& transfer : profile.transfers) {
        transfer.call =
            m_host.findCall(transfer.process, m_transferKeys[index++], transfer.startNs);
    }
    for (std::size_t index = 0; auto& graph : m_host.timeline().graphRuns) {
        const auto [process, key] = m_graphKeys[index++];
        graph.call = m_host.findCall(process, key, graph.time.startNs);
    }
    profile.timeline = std::move(m_host.timeline());
    m_host = {};
    m_launchKeys = std::vector<std::uint64_t>();
}

void TraceBuilder::findOperators() {
    auto& profile = m_builder.profile();
    const auto& timeline = profile.timeline;
    std::vector<std::uint32_t> opOfLabel(timeline.labels.size(), none);
    for (std::size_t entry = 0; entry < profile.launches.size(); ++entry) {
        if (const auto slice = timeline.operatorOf(profile.launches.call[entry]); slice != none) {
            auto& op = opOfLabel[timeline.slices.label[slice]];
            profile.launches.op[entry] = op =
                op == none ? profile.operators.intern(timeline.label(slice).name) : op;
        }
    }
}

/// HIP's extended launch takes the size of its grid in threads.
void TraceBuilder::divideGridsGivenInThreads() {
    auto& profile = m_builder.profile();
    const auto takesThreads = [](const SliceLabel& label) {
        return text::isOneOf(label.name, {"hipExtModuleLaunchKernel", "hipHccModuleLaunchKernel"});
    };
    if (std::ranges::none_of(profile.timeline.labels, takesThreads)) {
        return;
    }
    auto& launches = profile.launches;
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        if (launches.call[entry] == none || launches.config[entry] == none ||
            !takesThreads(profile.timeline.label(launches.call[entry]))) {
            continue;
        }
        auto config = profile.configs[launches.config[entry]];
        launches.config[entry] = configIndex(withGridInBlocks(config));
    }
}

Result<Profile> TraceBuilder::finish(std::string tool, const std::stop_token& stop) && {
    if (!m_host.build()) {
        return failLimit(limits::nesting, "a range");
    }
    if (stop.stop_requested()) {
        return failCancelled();
    }
    auto& profile = m_builder.profile();
    findCalls();
    // These two write nothing that the steps beside them read.
    auto aside = std::async([&] {
        findOperators();
        profile.apiTotals = callTotals(profile.timeline);
    });
    divideGridsGivenInThreads();
    checkTrace(m_builder);
    const bool pathsFit = attributeRanges(profile, limits::rangePaths.value);
    aside.get();
    if (!pathsFit) {
        return failLimit(limits::rangePaths);
    }
    profile.capture.tool = std::move(tool);
    profile.capture.settings["timing"] = "traced";
    return std::move(m_builder).finish();
}

} // namespace rafter
