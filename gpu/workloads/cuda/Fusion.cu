#include "gpu/workloads/cuda/Interpolation.cuh"
#include "gpu/workloads/cuda/Workload.h"

#include <array>

using namespace rafter::workloads;

constexpr int visionWidth = 128;
constexpr int proprioceptionWidth = 32;
constexpr int forceWidth = 16;
constexpr int joinedWidth = visionWidth + proprioceptionWidth + forceWidth;

/// One stream into an array of its own, with a search for every single value.
__global__ void align_streams(Stream source, Targets targets, Naive) {
    const int index = static_cast<int>(threadIndex());
    const int row = index / targets.width;
    if (row < targets.batch * targets.length) {
        const auto interval = source.find(row / targets.length, targets.times[row]);
        targets.values[index] = source.valueAt(interval, index % targets.width);
    }
}

__global__ void join_features(const __nv_bfloat16* vision, const __nv_bfloat16* proprioception,
                              const __nv_bfloat16* force, int rows, __nv_bfloat16* joined) {
    const int index = static_cast<int>(threadIndex());
    const int row = index / joinedWidth;
    const int feature = index % joinedWidth;
    if (row >= rows) {
        return;
    }
    if (feature < visionWidth) {
        joined[index] = vision[row * visionWidth + feature];
    } else if (feature < visionWidth + proprioceptionWidth) {
        joined[index] = proprioception[row * proprioceptionWidth + feature - visionWidth];
    } else {
        joined[index] = force[row * forceWidth + feature - visionWidth - proprioceptionWidth];
    }
}

/// All three streams straight into the joined array, 16 bytes to a thread.
__global__ void align_streams(Stream vision, Stream proprioception, Stream force, Targets targets,
                              Tuned) {
    const int offset = static_cast<int>(threadIndex()) * packSize;
    const int row = offset / joinedWidth;
    if (row >= targets.batch * targets.length) {
        return;
    }
    int feature = offset % joinedWidth;
    Stream source = vision;
    if (feature >= visionWidth + proprioceptionWidth) {
        source = force;
        feature -= visionWidth + proprioceptionWidth;
    } else if (feature >= visionWidth) {
        source = proprioception;
        feature -= visionWidth;
    }
    const auto interval = source.find(row / targets.length, targets.times[row]);
    storePack(targets.values + offset, source.packAt(interval, feature));
}

namespace rafter::workloads {
namespace {

struct Sensor {
    Sensor(const WorkloadOptions& options, const char* sensorName, int width)
        : name(sensorName), source{randomTrajectories(width, options.size("batch"),
                                                      options.size(name + "-length"), width)},
          aligned(static_cast<std::size_t>(source.host.batch) * options.size("target-length") *
                  width) {}

    std::string name;
    StreamData source;
    DeviceArray<__nv_bfloat16> aligned;
};

class Fusion : public Workload {
public:
    explicit Fusion(const WorkloadOptions& options)
        : m_tuned(options.isTuned()), m_batch(options.size("batch")),
          m_length(options.size("target-length")),
          m_sensors{Sensor(options, "vision", visionWidth),
                    Sensor(options, "proprioception", proprioceptionWidth),
                    Sensor(options, "force", forceWidth)} {}

    void step() override {
        if (m_tuned) {
            alignIntoJoined();
        } else {
            alignEach();
            join();
        }
    }

    void check(ResultCheck& verdict) override {
        const std::array streams{m_sensors[0].source.host, m_sensors[1].source.host,
                                 m_sensors[2].source.host};
        verdict.compare("the joined features", m_joined.download(),
                        alignAndJoin(streams, m_times.download()), bf16Tolerance);
    }

private:
    Targets targets(const DeviceArray<__nv_bfloat16>& values, int width) const {
        return {m_times.data(), values.data(), m_batch, m_length, width};
    }

    void alignIntoJoined() {
        const Stage stage("align");
        align_streams<<<blocksFor(m_joined.size() / packSize), blockThreads>>>(
            m_sensors[0].source.view(), m_sensors[1].source.view(), m_sensors[2].source.view(),
            targets(m_joined, joinedWidth), Tuned{});
    }

    void alignEach() {
        const Stage stage("align");
        for (const auto& sensor : m_sensors) {
            const Stage part(sensor.name.c_str());
            align_streams<<<blocksFor(sensor.aligned.size()), blockThreads>>>(
                sensor.source.view(), targets(sensor.aligned, sensor.source.host.width), Naive{});
        }
    }

    void join() {
        const Stage stage("join");
        join_features<<<blocksFor(m_joined.size()), blockThreads>>>(
            m_sensors[0].aligned.data(), m_sensors[1].aligned.data(), m_sensors[2].aligned.data(),
            m_batch * m_length, m_joined.data());
    }

    bool m_tuned;
    int m_batch;
    int m_length;
    std::array<Sensor, 3> m_sensors;
    DeviceArray<float> m_times{randomTimes(1, m_batch, m_length)};
    DeviceArray<__nv_bfloat16> m_joined{m_times.size() * joinedWidth};
};

} // namespace

std::unique_ptr<Workload> makeFusion(const WorkloadOptions& options) {
    return std::make_unique<Fusion>(options);
}

} // namespace rafter::workloads
