#include "model/import/shared/trace/TraceBuilder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::uint64_t noCall = std::numeric_limits<std::uint64_t>::max();

std::uint64_t callKeyOf(const GpuWork& work) {
    return work.correlation ? Attribution::callKey(work.process, *work.correlation) : noCall;
}

/// Most calls start no GPU work, and need not be kept. An unknown name may: a profiler that is
/// older than the driver calls new launch functions "INVALID".
bool mayLaunch(std::string_view function) {
    static constexpr std::array<std::string_view, 10> idleWords{
        "Get",   "Event",     "Synchronize", "Query", "Capturing",
        "Error", "Occupancy", "Attribute",   "Free",  "SetDevice"};
    const auto holds = [&](std::string_view word) {
        return function.find(word) != std::string_view::npos;
    };
    return holds("Launch") || std::ranges::none_of(idleWords, holds);
}

} // namespace

void TraceBuilder::addRange(std::uint32_t thread, std::string_view name, Interval time) {
    if (time.isWhole() || (time.hasStart() && time.endNs == noTime)) {
        m_attribution.ranges().add(thread, name, time.startNs,
                                   time.isWhole() ? time.endNs : SpanTree::unclosed);
    }
}

void TraceBuilder::addOperator(std::uint32_t thread, std::string_view name, Interval time) {
    if (time.isWhole()) {
        m_attribution.operators().add(thread, name, time.startNs, time.endNs);
    }
}

std::uint32_t TraceBuilder::apiFunction(std::string_view name) {
    const auto function = m_apiNames.intern(name);
    if (function == m_apiFunctions.size()) {
        m_apiFunctions.push_back({.mayLaunch = mayLaunch(name)});
    }
    return function;
}

void TraceBuilder::addCall(std::uint32_t function, std::uint32_t thread, Interval time,
                           std::optional<std::uint64_t> correlation) {
    if (!time.isWhole()) {
        return;
    }
    auto& totals = m_apiFunctions[function];
    ++totals.calls;
    totals.totalNs += time.durationNs();
    totals.minNs = std::min(totals.minNs, time.durationNs());
    totals.maxNs = std::max(totals.maxNs, time.durationNs());
    if (totals.mayLaunch && correlation) {
        // The middle of the call lies in the right span even when times are rounded to 1 us.
        m_attribution.addCall(thread, *correlation, time.startNs + (time.endNs - time.startNs) / 2);
    }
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
                             const GpuWork& work) {
    m_builder.profile().launches.append({
        .kernel = kernel,
        .config = configIndex(config),
        .startNs = work.startNs(),
        .durationNs = work.time.durationNs(),
        .stream = work.stream,
        .device = work.device,
        .process = work.process,
    });
    m_launchKeys.push_back(callKeyOf(work));
}

void TraceBuilder::addTransfer(TransferKind kind, double bytes, const GpuWork& work) {
    m_builder.profile().transfers.push_back({
        .kind = kind,
        .device = work.device,
        .startNs = work.startNs(),
        .durationNs = work.time.durationNs(),
        .bytes = bytes,
    });
    m_transferKeys.push_back(callKeyOf(work));
}

void TraceBuilder::placeGpuWork() {
    auto& profile = m_builder.profile();
    auto& launches = profile.launches;
    std::uint64_t withoutCall = 0;
    for (std::size_t index = 0; index < launches.size(); ++index) {
        if (const auto place = m_attribution.find(m_launchKeys[index], launches.startNs[index])) {
            launches.range[index] = place->range;
            launches.op[index] = place->op;
        } else {
            ++withoutCall;
        }
    }
    for (std::size_t index = 0; index < profile.transfers.size(); ++index) {
        auto& transfer = profile.transfers[index];
        if (const auto place = m_attribution.find(m_transferKeys[index], transfer.startNs)) {
            transfer.range = place->range;
        }
    }
    if (withoutCall > 0 && !(profile.rangeTotals.empty() && profile.operators.empty())) {
        m_builder.warn("missing_launch_calls",
                       fmt::format("The trace lacks the launch call of {} of its {} kernel "
                                   "launches, so those are in no range and under no operator.",
                                   withoutCall, launches.size()),
                       withoutCall);
    }
}

void TraceBuilder::addApiTotals() {
    auto& totals = m_builder.profile().apiTotals;
    for (std::uint32_t index = 0; index < m_apiFunctions.size(); ++index) {
        if (const auto& function = m_apiFunctions[index]; function.calls > 0) {
            totals.push_back({m_apiNames[index], function.calls, function.totalNs, function.minNs,
                              function.maxNs});
        }
    }
    std::ranges::stable_sort(totals, std::greater(), &ApiTotal::totalNs);
}

Result<Profile> TraceBuilder::finish(std::string tool, const std::stop_token& stop) && {
    if (const auto resolved = m_attribution.resolve(m_builder, stop); !resolved) {
        return tl::unexpected(resolved.error());
    }
    placeGpuWork();
    addApiTotals();
    m_builder.profile().capture.tool = std::move(tool);
    m_builder.profile().capture.settings["timing"] = "traced";
    return std::move(m_builder).finish();
}

} // namespace rafter
