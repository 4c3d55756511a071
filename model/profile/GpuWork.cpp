#include "model/profile/GpuWork.h"

#include "model/base/SortMostlySorted.h"

namespace rafter {

WorkByDevice workByDevice(const Profile& profile) {
    using enum WorkItem::Kind;
    const auto& launches = profile.launches;
    WorkByDevice byDevice(std::max<std::size_t>(profile.devices.size(), 1));
    byDevice[0].reserve((launches.size() + profile.transfers.size()) / byDevice.size());
    const auto add = [&](std::uint16_t device, Interval time, std::uint32_t index,
                         WorkItem::Kind kind) {
        if (time.isWhole() && device < byDevice.size()) {
            byDevice[device].emplace_back() = {time.startNs, time.endNs, index, kind};
        }
    };
    for (std::uint32_t entry = 0; entry < launches.size(); ++entry) {
        const bool talks =
            profile.kernels[launches.kernel[entry]].category == Category::Communication;
        add(launches.device[entry], profile.timeOf(entry), entry, talks ? Communication : Kernel);
    }
    for (std::uint32_t index = 0; const auto& transfer : profile.transfers) {
        add(transfer.device, Interval::lasting(transfer.startNs, transfer.durationNs), index++,
            Transfer);
    }
    for (std::uint32_t index = 0; const auto& graph : profile.timeline.graphRuns) {
        add(graph.device, graph.time, index++, Graph);
    }
    for (auto& work : byDevice) {
        sortMostlySorted(work, &WorkItem::startNs);
    }
    return byDevice;
}

} // namespace rafter
