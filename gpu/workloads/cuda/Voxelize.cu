#include "gpu/workloads/cuda/DeviceArray.h"
#include "gpu/workloads/cuda/Pack.cuh"
#include "gpu/workloads/cuda/Workload.h"
#include "gpu/workloads/reference/PointCloud.h"

#include <cstdint>

using namespace rafter::workloads;

constexpr int outside = -1;

struct Cloud {
    const float* coordinates;
    std::size_t points;
    int grid;

    __device__ int voxelOf(std::size_t point) const {
        if (point >= points) {
            return outside;
        }
        const auto* xyz = coordinates + 3 * point;
        const int x = __float2int_rd(xyz[0] * grid);
        const int y = __float2int_rd(xyz[1] * grid);
        const int z = __float2int_rd(xyz[2] * grid);
        const bool inside = min(x, min(y, z)) >= 0 && max(x, max(y, z)) < grid;
        return inside ? (z * grid + y) * grid + x : outside;
    }
};

/// One atomic per point. Neighbouring points share voxels, so the atomics queue up.
__global__ void voxel_count(Cloud cloud, int* counts, Naive) {
    const int voxel = cloud.voxelOf(threadIndex());
    if (voxel != outside) {
        atomicAdd(counts + voxel, 1);
    }
}

/// One atomic per distinct voxel in a warp.
__global__ void voxel_count(Cloud cloud, int* counts, Tuned) {
    const int voxel = cloud.voxelOf(threadIndex());
    const unsigned sharers = __match_any_sync(~0U, voxel);
    if (voxel != outside && threadIdx.x % warpSize == __ffs(sharers) - 1) {
        atomicAdd(counts + voxel, __popc(sharers));
    }
}

__global__ void voxel_occupancy(const int* counts, std::size_t voxels, std::uint8_t* occupied) {
    if (const auto voxel = threadIndex(); voxel < voxels) {
        occupied[voxel] = counts[voxel] > 0;
    }
}

namespace rafter::workloads {
namespace {

class Voxelize : public Workload {
public:
    explicit Voxelize(const WorkloadOptions& options)
        : m_tuned(options.isTuned()), m_grid(options.size("grid")),
          m_coordinates(randomPointCloud(options.size("points"))) {}

    void step() override {
        count();
        const Stage stage("occupancy");
        voxel_occupancy<<<blocksFor(m_counts.size()), blockThreads>>>(
            m_counts.data(), m_counts.size(), m_occupied.data());
    }

    void check(ResultCheck& verdict) override {
        auto expected = countVoxels(m_coordinates.download(), m_grid);
        verdict.compare("the voxel counts", m_counts.download(), expected, 0);
        for (auto& value : expected) {
            value = value > 0 ? 1 : 0;
        }
        verdict.compare("the occupancy grid", m_occupied.download(), expected, 0);
    }

private:
    void count() {
        const Stage stage("count");
        const Cloud cloud{m_coordinates.data(), m_coordinates.size() / 3, m_grid};
        m_counts.clear();
        if (m_tuned) {
            voxel_count<<<blocksFor(cloud.points), blockThreads>>>(cloud, m_counts.data(), Tuned{});
        } else {
            voxel_count<<<blocksFor(cloud.points), blockThreads>>>(cloud, m_counts.data(), Naive{});
        }
    }

    bool m_tuned;
    int m_grid;
    DeviceArray<float> m_coordinates;
    DeviceArray<int> m_counts{static_cast<std::size_t>(m_grid) * m_grid * m_grid};
    DeviceArray<std::uint8_t> m_occupied{m_counts.size()};
};

} // namespace

std::unique_ptr<Workload> makeVoxelize(const WorkloadOptions& options) {
    return std::make_unique<Voxelize>(options);
}

} // namespace rafter::workloads
