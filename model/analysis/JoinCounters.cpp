#include "model/analysis/JoinCounters.h"

#include "model/analysis/KernelMatch.h"
#include "model/analysis/Occupancy.h"
#include "model/base/Units.h"

namespace rafter {
namespace {

/// Tools disagree on registers and shared memory, and some give only the total sizes.
using LaunchSize = std::pair<double, double>;

std::optional<LaunchSize> shapeOf(const Profile& profile, std::size_t entry) {
    const auto index = profile.launches.config[entry];
    if (index == none || !profile.configs[index].grid || !profile.configs[index].block) {
        return std::nullopt;
    }
    return LaunchSize{volume(*profile.configs[index].grid), volume(*profile.configs[index].block)};
}

/// The counter rows of one kernel's launches of one shape.
struct Rows {
    std::vector<std::uint32_t> rows;
    std::size_t turn = 0;
};

using Measured = std::map<std::optional<LaunchSize>, Rows>;

/// Hands out the measured launches of a shape in turn: a program that repeats a step launches them
/// in the order in which they were measured.
std::uint32_t nextRow(Measured& measured, std::optional<LaunchSize> shape) {
    auto found = measured.find(shape);
    if (found == measured.end() && (!shape || measured.contains(std::nullopt)) &&
        measured.size() == 1) {
        found = measured.begin();
    }
    if (found == measured.end()) {
        return none;
    }
    auto& [rows, turn] = found->second;
    return rows[turn++ % rows.size()];
}

/// Moves the trace's own counter rows behind those of `counters`, and returns the offset.
std::uint32_t mergeTables(Profile& trace, const Profile& counters) {
    auto merged = counters.counters;
    const auto offset = merged.rowCount();
    for (std::uint32_t row = 0; row < trace.counters.rowCount(); ++row) {
        merged.addRow();
        for (std::uint32_t column = 0; column < trace.counters.columnCount(); ++column) {
            const auto target =
                merged.addColumn(trace.counters.name(column), trace.counters.unit(column));
            merged.set(offset + row, target, trace.counters.value(row, column).value_or(missing));
        }
    }
    trace.counters = std::move(merged);
    return offset;
}

void describeJoin(Profile& trace, const Profile& counters, double matchedPct) {
    trace.warnings.push_back(
        {"counters_joined", "Counters from another file cover " +
                                formatQuantity(matchedPct, Unit::Percent) +
                                " of the kernel time. Times and call counts are the trace's; rates "
                                "are those of the counter run."});
    const auto& source = counters.devices[counters.launches.device.front()];
    for (auto& device : trace.devices) {
        if (device.name.empty() || device.name == source.name) {
            device.name = source.name;
            device.computeCapability =
                device.computeCapability ? device.computeCapability : source.computeCapability;
            device.smCount = device.smCount ? device.smCount : source.smCount;
        } else if (!source.name.empty() && !trace.has(Caveat::DifferentGpus)) {
            trace.warnings.push_back({"different_gpus", "The counters were read on " + source.name +
                                                            ", and the trace ran on " +
                                                            device.name + '.'});
        }
    }
}

} // namespace

Result<Profile> joinCounters(Profile trace, const Profile& counters) {
    if (counters.counters.rowCount() == 0) {
        return fail("it holds no counters",
                    "Give an Nsight Compute profile or a Rafter recording.");
    }
    std::vector<Measured> measured(counters.kernels.size());
    for (std::size_t entry = 0; entry < counters.launches.size(); ++entry) {
        if (const auto row = counters.launches.counterRow[entry]; row != none) {
            measured[counters.launches.kernel[entry]][shapeOf(counters, entry)].rows.push_back(row);
        }
    }
    std::vector<std::uint32_t> partner(trace.kernels.size(), none);
    for (const auto& match : matchKernels(trace.kernels, counters.kernels)) {
        partner[match.first] = match.second;
        if (const auto& code = counters.kernels[match.second].code) {
            trace.kernels[match.first].code = code;
        }
    }
    const auto offset = mergeTables(trace, counters);
    auto& launches = trace.launches;
    bool matched = false;
    double matchedNs = 0;
    double totalNs = 0;
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        const auto kernel = partner[launches.kernel[entry]];
        const auto row = kernel == none ? none : nextRow(measured[kernel], shapeOf(trace, entry));
        const double durationNs = known(launches.durationNs[entry]).value_or(1);
        totalNs += durationNs;
        if (row != none) {
            launches.counterRow[entry] = row;
            launches.counterOrigin[entry] = CounterOrigin::Joined;
            matchedNs += durationNs;
            matched = true;
        } else if (launches.counterRow[entry] != none) {
            launches.counterRow[entry] += offset;
        }
    }
    if (!matched) {
        return fail("none of its kernels matches one of the trace by name, grid and block",
                    "Profile the same program, with the same sizes, in both.");
    }
    std::erase_if(trace.warnings,
                  [](const Warning& warning) { return warning.id == "counters_joined"; });
    describeJoin(trace, counters, totalNs > 0 ? 100 * matchedNs / totalNs : 100);
    return trace;
}

} // namespace rafter
