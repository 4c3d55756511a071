#include "model/profile/Launch.h"

namespace rafter {

LaunchConfig withGridInBlocks(LaunchConfig config) {
    for (std::size_t axis = 0; config.grid && config.block && axis < 3; ++axis) {
        const std::uint64_t threads = std::max((*config.block)[axis], 1U);
        (*config.grid)[axis] =
            static_cast<std::uint32_t>(((*config.grid)[axis] + threads - 1) / threads);
    }
    return config;
}

Launch LaunchTable::operator[](std::size_t index) const {
    return {kernel[index],
            config[index],
            startNs[index],
            durationNs[index],
            stream[index],
            device[index],
            process[index],
            range[index],
            op[index],
            sum[index],
            counterRow[index],
            counterOrigin[index],
            index < call.size() ? call[index] : none};
}

[[gnu::flatten]] void LaunchTable::append(const Launch& launch) {
    kernel.push_back(launch.kernel);
    config.push_back(launch.config);
    startNs.push_back(launch.startNs);
    durationNs.push_back(launch.durationNs);
    stream.push_back(launch.stream);
    device.push_back(launch.device);
    process.push_back(launch.process);
    range.push_back(launch.range);
    op.push_back(launch.op);
    sum.push_back(launch.sum);
    counterRow.push_back(launch.counterRow);
    counterOrigin.push_back(launch.counterOrigin);
    call.push_back(launch.call);
}

void LaunchTable::reserve(std::size_t count) {
    const auto reserveAll = [count](auto&... columns) { (columns.reserve(count), ...); };
    reserveAll(kernel, config, startNs, durationNs, stream, device, process, range, op, sum,
               counterRow, counterOrigin, call);
}

} // namespace rafter
