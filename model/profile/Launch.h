#pragma once

#include "model/base/Missing.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace rafter {

using Dim3 = std::array<std::uint32_t, 3>;

/// The parameters of a launch. A source that gives only a total size puts it in x.
struct LaunchConfig {
    std::optional<Dim3> grid;
    std::optional<Dim3> block;
    std::optional<std::uint32_t> registersPerThread;
    /// Static plus dynamic, per block, without the driver's own 1024 bytes.
    std::optional<std::uint32_t> sharedBytes;
    /// The SM's shared-memory carve-out during the launch.
    std::optional<std::uint32_t> carveOutBytes;

    /// The SMs that the launch could use, where a green context gave it only some of the GPU's.
    std::optional<int> smCount;

    auto operator<=>(const LaunchConfig&) const = default;
};

/// For a source that gives the size of a grid in threads.
LaunchConfig withGridInBlocks(LaunchConfig config);

/// What is known of an entry that stands for many launches.
struct LaunchSum {
    std::optional<std::uint64_t> count;
    std::optional<double> minNs;
    std::optional<double> maxNs;
    std::optional<double> medianNs;
    std::optional<double> stddevNs;

    bool operator==(const LaunchSum&) const = default;
};

enum class CounterOrigin : std::uint8_t {
    Measured, ///< On this launch.
    Shared,   ///< On another launch of this kernel with the same configuration.
    Joined,   ///< In another file.
};

/// One kernel launch, or a sum of launches. Indices point into the Profile's tables, or are `none`.
struct Launch {
    std::uint32_t kernel = none; ///< Always set.
    std::uint32_t config = none;
    std::int64_t startNs = noTime;
    double durationNs = missing; ///< For a sum, the total. Never negative or infinite.
    std::uint32_t stream = none; ///< The source's stream number.
    std::uint16_t device = 0;    ///< Always a valid index.
    std::uint16_t process = 0;   ///< 0 for the first process seen, and so on; never a process id.
    std::uint32_t range = none;  ///< The innermost range.
    std::uint32_t op = none;     ///< The framework operator that launched it.
    std::uint32_t sum = none;
    /// The row holds the values of one launch; for a sum, of its mean launch. A sum with no count
    /// is treated as one launch.
    std::uint32_t counterRow = none;
    CounterOrigin counterOrigin = CounterOrigin::Measured;
    std::uint32_t call = none; ///< The slice of the API call that launched it.
};

/// Launches by column, in the source's order. All columns have the same length, except that a
/// block decoded from a .rafter file has no `call`.
struct LaunchTable {
    std::vector<std::uint32_t> kernel;
    std::vector<std::uint32_t> config;
    std::vector<std::int64_t> startNs;
    std::vector<double> durationNs;
    std::vector<std::uint32_t> stream;
    std::vector<std::uint16_t> device;
    std::vector<std::uint16_t> process;
    std::vector<std::uint32_t> range;
    std::vector<std::uint32_t> op;
    std::vector<std::uint32_t> sum;
    std::vector<std::uint32_t> counterRow;
    std::vector<CounterOrigin> counterOrigin;
    std::vector<std::uint32_t> call;

    std::size_t size() const { return kernel.size(); }
    bool empty() const { return kernel.empty(); }
    Launch operator[](std::size_t index) const;
    void append(const Launch& launch);
    void reserve(std::size_t count);
};

} // namespace rafter
