#include "model/import/formats/ncu/NcuLaunch.h"

#include <cmath>

namespace rafter {
namespace {

/// One row of counters, by metric name.
class Metrics {
public:
    Metrics(const CounterTable& table, std::uint32_t row) : m_table(table), m_row(row) {}

    std::optional<double> number(std::string_view name) const {
        return m_row == none ? std::nullopt : m_table.value(m_row, name);
    }

    std::optional<double> positive(std::string_view name, double scale = 1) const {
        const auto value = number(name);
        return value > 0 ? known(*value * scale) : std::nullopt;
    }

    /// Empty unless the value fits.
    template <typename Integer = std::uint32_t>
    std::optional<Integer> count(std::string_view name) const {
        const auto value = number(name);
        if (!value || *value < 0 || *value > std::numeric_limits<Integer>::max()) {
            return std::nullopt;
        }
        return static_cast<Integer>(std::llround(*value));
    }

    std::string_view text(std::string_view name) const {
        return m_row == none ? "" : m_table.text(m_row, m_table.findColumn(name)).value_or("");
    }

    std::optional<Dim3> dimensions(const std::string& prefix) const {
        const auto x = count(prefix + "_dim_x");
        const auto y = count(prefix + "_dim_y");
        const auto z = count(prefix + "_dim_z");
        if (x && y && z) {
            return Dim3{*x, *y, *z};
        }
        const auto size = count(prefix + "_size");
        return size ? std::optional(Dim3{*size, 1, 1}) : std::nullopt;
    }

private:
    const CounterTable& m_table;
    std::uint32_t m_row;
};

template <typename T>
void fillGap(std::optional<T>& field, const std::optional<T>& value) {
    if (!field) {
        field = value;
    }
}

LaunchConfig configOf(const NcuLaunch& launch, const Metrics& metrics) {
    LaunchConfig config{
        .grid = launch.grid ? launch.grid : metrics.dimensions("launch__grid"),
        .block = launch.block ? launch.block : metrics.dimensions("launch__block"),
        .registersPerThread = metrics.count("launch__registers_per_thread"),
        .carveOutBytes = metrics.count("launch__shared_mem_config_size"),
    };
    const auto staticBytes = metrics.count("launch__shared_mem_per_block_static");
    const auto dynamicBytes = metrics.count("launch__shared_mem_per_block_dynamic");
    if (staticBytes && dynamicBytes) {
        config.sharedBytes = *staticBytes + *dynamicBytes;
    }
    return config;
}

void describe(Device& device, const NcuLaunch& launch, const Metrics& metrics) {
    constexpr double hzPerKhz = 1e3;
    fillGap(device.computeCapability, launch.computeCapability);
    const auto major = metrics.count<int>("device__attribute_compute_capability_major");
    const auto minor = metrics.count<int>("device__attribute_compute_capability_minor");
    if (!device.computeCapability && major && minor) {
        device.computeCapability = ComputeCapability{*major, *minor};
    }
    fillGap(device.smCount, metrics.count<int>("device__attribute_multiprocessor_count"));
    fillGap(device.smCount, metrics.count<int>("launch__sm_count"));
    fillGap(device.smClockHz, metrics.positive("device__attribute_clock_rate", hzPerKhz));
    fillGap(device.smClockHz,
            metrics.positive("device__attribute_max_gpu_frequency_khz", hzPerKhz));
    fillGap(device.l2Bytes, metrics.positive("device__attribute_l2_cache_size"));
    fillGap(device.memoryBytes, metrics.positive("device__attribute_total_memory"));
    const auto memoryHz = metrics.positive("device__attribute_memory_clock_rate", hzPerKhz);
    const auto busBits = metrics.positive("device__attribute_global_memory_bus_width");
    if (memoryHz && busBits) {
        fillGap(device.dramBytesPerS, known(2 * *memoryHz * *busBits / 8));
    }
}

std::uint16_t deviceOf(ProfileBuilder& builder, const NcuLaunch& launch, const Metrics& metrics) {
    const auto attribute = metrics.text("device__attribute_display_name");
    const auto name = attribute.empty() ? launch.deviceName : attribute;
    const auto number =
        launch.deviceId.value_or(metrics.count("device__attribute_device_index").value_or(0));
    // Each process numbers the GPUs that it sees from 0, so two models may share a number.
    auto index = builder.device(number);
    auto& devices = builder.profile().devices;
    if (!name.empty()) {
        if (!devices[index].name.empty() && devices[index].name != name) {
            index = builder.device(number ^ std::int64_t(std::hash<std::string_view>{}(name)));
        }
        devices[index].name = name;
    }
    describe(devices[index], launch, metrics);
    return index;
}

} // namespace

void addNcuLaunch(ProfileBuilder& builder, const NcuLaunch& launch) {
    const Metrics metrics(builder.profile().counters, launch.counterRow);
    const auto count = launch.sum ? static_cast<double>(launch.sum->count.value_or(1)) : 1;
    const auto durationNs = metrics.number("gpu__time_duration.sum");
    builder.profile().launches.append({
        .kernel = launch.kernel,
        .config = builder.config(configOf(launch, metrics)),
        .durationNs = durationNs.value_or(missing) * count,
        .stream = launch.stream.value_or(metrics.count("launch__stream_id").value_or(none)),
        .device = deviceOf(builder, launch, metrics),
        .process = builder.process(launch.process),
        .range = launch.range,
        .sum = launch.sum ? builder.sum(*launch.sum) : none,
        .counterRow = launch.counterRow,
    });
}

} // namespace rafter
