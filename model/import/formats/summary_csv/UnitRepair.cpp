#include "model/import/formats/summary_csv/UnitRepair.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rafter::summary_csv {
namespace {

struct Scale {
    double factor;
    std::string_view name;
};

constexpr auto timeScales = std::to_array<Scale>({{1, "ns"}, {1e3, "µs"}, {1e6, "ms"}, {1e9, "s"}});
constexpr auto rateScales = std::to_array<Scale>({{1e12, "TB/s"}, {1e9, "GB/s"}});
constexpr auto sizeScales =
    std::to_array<Scale>({{1e6, "MB"}, {1e3, "kB"}, {1e9, "GB"}, {1, "bytes"}});

/// Above any GPU's DRAM.
constexpr double highestBytesPerS = 2e13;
/// ncu prints three digits before the point, and no run's fastest kernel is really this slow.
constexpr double lowestBytesPerS = 1e4;
/// Such files hold a plain mean of the launches' bandwidths, which need not be bytes over time.
constexpr double toleratedFactor = 3;

double highestRate(std::span<const Traffic> rows) {
    double highest = 0;
    for (const auto& row : rows) {
        highest = std::fmax(highest, row.bytesPerS);
    }
    return highest;
}

/// The mean factor, as a logarithm, by which bytes over time miss the bandwidth.
double misfit(std::span<const Traffic> rows, const Traffic& factors) {
    double sum = 0;
    double count = 0;
    for (const auto& row : rows) {
        const double bytes =
            row.readBytes * factors.readBytes + row.writeBytes * factors.writeBytes;
        const double seconds = row.durationNs * factors.durationNs / 1e9;
        if (const auto miss =
                known(std::log(bytes / seconds / (row.bytesPerS * factors.bytesPerS)))) {
            sum += std::abs(*miss);
            ++count;
        }
    }
    return sum / count;
}

/// The GPU's timer counts whole nanoseconds.
bool givesWholeNs(std::span<const Traffic> rows, double factor) {
    return std::ranges::all_of(rows, [factor](const Traffic& row) {
        const double durationNs = known(row.durationNs).value_or(0) * factor;
        return std::abs(durationNs - std::round(durationNs)) < 1e-3;
    });
}

/// No kernel is over in much less than a microsecond.
bool givesPossibleTimes(std::span<const Traffic> rows, double factor) {
    constexpr double shortestNs = 500;
    return std::ranges::none_of(rows, [factor](const Traffic& row) {
        return row.durationNs > 0 && row.durationNs * factor < shortestNs;
    });
}

std::optional<UnitRepair> fitSizes(std::span<const Traffic> rows, Scale time, Scale rate) {
    // A unit for the writes that differs from that of the reads must fit clearly better.
    constexpr double margin = 0.01;
    std::optional<UnitRepair> best;
    double bestMisfit = std::log(toleratedFactor);
    for (const auto& read : sizeScales) {
        for (const auto& write : sizeScales) {
            const Traffic factors{time.factor, rate.factor, read.factor, write.factor};
            const double miss = misfit(rows, factors) + (&read == &write ? 0 : margin);
            if (miss < bestMisfit) {
                bestMisfit = miss;
                best = {factors,
                        fmt::format("times as {}, bandwidths as {}, reads as {} and writes as {}",
                                    time.name, rate.name, read.name, write.name)};
            }
        }
    }
    return best;
}

} // namespace

bool hasDroppedUnits(std::span<const Traffic> rows) {
    const double highest = highestRate(rows);
    return highest > 0 && highest < lowestBytesPerS &&
           !(misfit(rows, {1, 1, 1, 1}) < std::log(toleratedFactor));
}

std::optional<UnitRepair> findUnitRepair(std::span<const Traffic> rows) {
    for (const auto& time : timeScales) {
        if (!givesWholeNs(rows, time.factor) || !givesPossibleTimes(rows, time.factor)) {
            continue;
        }
        for (const auto& rate : rateScales) {
            if (highestRate(rows) * rate.factor < highestBytesPerS) {
                if (auto repair = fitSizes(rows, time, rate)) {
                    return repair;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace rafter::summary_csv
