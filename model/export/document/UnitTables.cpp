#include "model/export/document/UnitTables.h"

#include "model/analysis/Pipes.h"
#include "model/analysis/Wording.h"
#include "model/profile/metrics/Catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace rafter {
namespace {

/// One kind of access. A pass is a sector, a wavefront of shared memory, or a constant request.
struct AccessFigures {
    std::string_view name;
    double requests = missing;
    double passes = missing;
    double bytes = missing;
    double usedPct = missing;
    double hitPct = missing;
};

std::vector<AccessFigures> accessFigures(const MetricValues& metrics) {
    using enum Metric;
    const auto of = [&](Metric metric) { return metrics.raw(metric); };
    const auto bySector = [&](std::string_view name, Metric requests, Metric sectors,
                              double usedBytes = missing, double hitPct = missing) {
        return AccessFigures{
            name, of(requests), of(sectors), 32 * of(sectors), 100 * usedBytes / 32, hitPct};
    };
    const auto byWavefront = [&](std::string_view name, Metric requests, Metric wavefronts,
                                 Metric conflicts) {
        return AccessFigures{name, of(requests), of(wavefronts), 128 * of(wavefronts),
                             100 * (1 - of(conflicts) / of(wavefronts))};
    };
    const double constantLoads = of(ConstantRequests) - of(ConstantReplays);
    return {
        bySector("Global loads", LoadRequests, LoadSectors, of(LoadBytesPerSector), of(LoadHitPct)),
        bySector("Global stores", StoreRequests, StoreSectors, of(StoreBytesPerSector)),
        {"Global atomics", of(ReductionRequests) + of(AtomicRequests)},
        bySector("Local loads", LocalLoadRequests, LocalLoadSectors),
        bySector("Local stores", LocalStoreRequests, LocalStoreSectors),
        byWavefront("Shared loads", SharedLoads, SharedLoadWavefronts, SharedLoadConflicts),
        byWavefront("Shared stores", SharedStores, SharedStoreWavefronts, SharedStoreConflicts),
        {"Constant loads", constantLoads, of(ConstantRequests), missing,
         100 * constantLoads / of(ConstantRequests), of(ConstantHitPct)},
        {.name = "TMA loads", .bytes = of(TmaLoadBytes)},
        {.name = "TMA stores", .bytes = of(TmaStoreBytes)}};
}

} // namespace

TextTable pipeTable(std::span<const UnitSide> sides) {
    TextTable table{{{"Unit"}}};
    std::vector<std::vector<PipeLoad>> loads;
    std::vector<Metric> pipes;
    for (const auto& side : sides) {
        table.columns.push_back({sides.size() == 1 ? "Whole launch" : side.title, true,
                                 "Its load as a share of its peak, idle SMs included. Compute is "
                                 "the highest of these."});
        for (const auto& load : loads.emplace_back(pipeLoads(side.metrics))) {
            if (std::ranges::count(pipes, load.metric) == 0) {
                pipes.push_back(load.metric);
            }
        }
    }
    if (sides.size() == 1) {
        table.columns.push_back({"While active", true, "Its load while its SM had warps to run."});
    }
    for (const auto pipe : pipes) {
        auto& cells = table.rows.emplace_back().cells;
        cells.emplace_back(pipe == Metric::TensorActivePct ? "Tensor pipe" : info(pipe).label);
        for (const auto& side : loads) {
            const auto load = std::ranges::find(side, pipe, &PipeLoad::metric);
            cells.push_back(TextTable::Cell::share(
                load == side.end() ? std::nullopt : std::optional(load->elapsedPct)));
        }
        if (sides.size() == 1) {
            cells.emplace_back(sides.front().metrics[pipe], Unit::Percent);
        }
    }
    return table;
}

TextTable instructionMixTable(std::span<const UnitSide> sides) {
    TextTable table{{{"Instructions"}}};
    std::vector<std::string_view> labels;
    for (const auto& side : sides) {
        table.columns.push_back(
            {sides.size() == 1 ? "Share" : side.title, true, "Of the executed instructions."});
        for (const auto& share : side.mix) {
            if (std::ranges::count(labels, share.label) == 0) {
                labels.push_back(share.label);
            }
        }
    }
    for (const auto label : labels) {
        auto& cells = table.rows.emplace_back().cells;
        cells.emplace_back(std::string(label));
        for (const auto& side : sides) {
            double executed = 0;
            double whole = 0;
            for (const auto& share : side.mix) {
                executed += share.label == label ? share.executed : 0;
                whole += share.executed;
            }
            cells.push_back(TextTable::Cell::share(known(100 * executed / whole)));
        }
    }
    return table;
}

std::string describeIssueSlots(const MetricValues& metrics) {
    std::string text;
    if (const auto pipe = busiestPipe(metrics)) {
        text = fmt::format("Compute is {}, with {} at {}. ", pctText(metrics[Metric::ComputePct]),
                           pipe->subject, pctText(pipe->elapsedPct));
    }
    // Cycles for each instruction, times instructions in each cycle, give warps.
    const double issueRate = metrics.raw(Metric::IssueActivePct) / 100;
    const double resident = issueRate * metrics.raw(Metric::CyclesPerInstruction);
    const double ready = issueRate * (1 + metrics.raw(stallMetric(*findStall("not_selected"))));
    if (known(resident + ready)) {
        text += fmt::format(
            "An active scheduler holds {:.1f} warps, of which {:.2f} are ready, and uses "
            "{} of its issue slots.",
            resident, ready, pctText(100 * issueRate));
    }
    return text;
}

TextTable accessTable(std::span<const MetricValues> sides) {
    TextTable table{
        {{"Access"},
         {"Requests", true, "Instructions, counted once for each warp."},
         {"Passes each", true,
          "For each request: sectors of global and local memory, wavefronts of shared memory, or "
          "constant addresses."},
         {"Traffic", true, "32 bytes for each sector, and 128 for each wavefront."},
         {"Useful", true,
          "The bytes of a sector that are used, or the passes that are no conflict or replay."},
         {"Hit rate", true, "In the SM's own cache."}}};
    std::vector<std::vector<AccessFigures>> figures;
    std::ranges::transform(sides, std::back_inserter(figures), accessFigures);
    for (std::size_t row = 0; !figures.empty() && row < figures.front().size(); ++row) {
        const auto tookPlace = [row](const auto& side) {
            return side[row].requests > 0 || side[row].bytes > 0;
        };
        const auto cell = [&](Unit unit, const auto& valueOf) {
            TextTable::Cell joined;
            bool any = false;
            for (const auto& side : figures) {
                const bool counts = tookPlace(side) || unit == Unit::Count || unit == Unit::Bytes;
                joined.number = counts ? known(std::invoke(valueOf, side[row])) : std::nullopt;
                joined.text +=
                    (joined.text.empty() ? "" : " → ") + formatQuantity(joined.number, unit);
                any = any || joined.number;
            }
            return any ? joined : TextTable::Cell(std::nullopt, unit);
        };
        if (std::ranges::any_of(figures, tookPlace)) {
            table.rows.push_back(
                {{std::string(figures.front()[row].name),
                  cell(Unit::Count, &AccessFigures::requests),
                  cell(Unit::Ratio,
                       [](const AccessFigures& access) { return access.passes / access.requests; }),
                  cell(Unit::Bytes, &AccessFigures::bytes),
                  cell(Unit::Percent, &AccessFigures::usedPct),
                  cell(Unit::Percent, &AccessFigures::hitPct)}});
        }
    }
    return table;
}

} // namespace rafter
