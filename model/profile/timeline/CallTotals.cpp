#include "model/profile/timeline/CallTotals.h"

#include <algorithm>

namespace rafter {

std::vector<ApiTotal> callTotals(const Timeline& timeline, std::optional<Interval> window,
                                 std::optional<std::uint16_t> process) {
    const auto& slices = timeline.slices;
    std::vector<ApiTotal> totals(timeline.labels.size());
    for (const auto& track : timeline.tracks) {
        if (track.kind != TrackKind::Thread || track.process != process.value_or(track.process)) {
            continue;
        }
        for (auto slice = track.begin; slice < track.end; ++slice) {
            const auto parent = slices.parent[slice];
            // Older exports of nsys list a call twice, one inside the other.
            if (timeline.label(slice).kind != SliceKind::Call ||
                (parent != none && slices.label[parent] == slices.label[slice] &&
                 slices.endNs[slice] <= slices.endNs[parent]) ||
                (window && (slices.endNs[slice] < window->startNs ||
                            slices.startNs[slice] > window->endNs))) {
                continue;
            }
            const double durationNs = timeline.time(slice).durationNs();
            auto& total = totals[slices.label[slice]];
            total.calls = total.calls.value_or(0) + 1;
            total.totalNs = total.totalNs.value_or(0) + durationNs;
            total.minNs = std::min(total.minNs.value_or(durationNs), durationNs);
            total.maxNs = std::max(total.maxNs.value_or(0), durationNs);
        }
    }
    for (std::size_t label = 0; label < totals.size(); ++label) {
        totals[label].name = totals[label].calls ? timeline.labels[label].name : "";
    }
    std::erase_if(totals, [](const ApiTotal& total) { return !total.calls; });
    std::ranges::stable_sort(totals, std::greater(), &ApiTotal::totalNs);
    return totals;
}

} // namespace rafter
