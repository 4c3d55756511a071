#include "ui/timeline/Lane.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace rafter {
namespace {

double coveredNs(const TimelineBox& box) {
    return static_cast<double>(box.time.endNs - box.time.startNs) * qAlpha(box.colour) / 255;
}

/// Joins neighbours into boxes no longer than `resolutionNs`, each in the colour of its longest
/// part.
std::vector<TimelineBox> joined(std::span<const TimelineBox> boxes, std::int64_t resolutionNs) {
    std::vector<TimelineBox> coarse;
    for (auto box = boxes.begin(); box != boxes.end();) {
        const auto startNs = box->time.startNs;
        auto longest = box;
        double sumNs = coveredNs(*box);
        for (++box; box != boxes.end() && box->time.endNs - startNs <= resolutionNs; ++box) {
            sumNs += coveredNs(*box);
            longest = coveredNs(*box) > coveredNs(*longest) ? box : longest;
        }
        auto& all = coarse.emplace_back(*longest);
        all.time = {startNs, std::prev(box)->time.endNs};
        const double share = sumNs / std::max(all.time.durationNs(), 1.0);
        all.colour = (all.colour & RGB_MASK) |
                     static_cast<QRgb>(std::clamp(qRound(255 * share), 1, 255)) << 24;
    }
    return coarse;
}

} // namespace

Lane::Lane(std::vector<TimelineBox> boxes) {
    constexpr std::size_t fewBoxes = 4000;
    constexpr int factor = 4;
    m_levels.push_back({0, std::move(boxes)});
    std::vector<TimelineBox> coarse;
    for (std::int64_t resolutionNs = 4096;
         m_levels.back().boxes.size() > fewBoxes && resolutionNs < Interval::furthestNs / factor;
         resolutionNs *= factor) {
        coarse = joined(coarse.empty() ? m_levels.back().boxes : coarse, resolutionNs);
        if (coarse.size() <= m_levels.back().boxes.size() / 2) {
            m_levels.push_back({resolutionNs, std::exchange(coarse, {})});
        }
    }
}

std::span<const TimelineBox> Lane::within(Interval time, double resolutionNs) const {
    const auto level =
        std::find_if(m_levels.rbegin(), m_levels.rend(), [&](const Coarseness& each) {
            return static_cast<double>(each.resolutionNs) <= resolutionNs;
        });
    const auto first = std::ranges::partition_point(
        level->boxes, [&](const TimelineBox& box) { return box.time.endNs < time.startNs; });
    return {first, std::partition_point(first, level->boxes.end(), [&](const TimelineBox& box) {
                return box.time.startNs <= time.endNs;
            })};
}

const TimelineBox* Lane::nearest(std::int64_t timeNs, std::int64_t reachNs) const {
    const auto near = within({timeNs - reachNs, timeNs + reachNs});
    const auto found = std::ranges::min_element(near, {}, [timeNs](const TimelineBox& box) {
        return std::max(box.time.startNs - timeNs, timeNs - box.time.endNs);
    });
    return found == near.end() ? nullptr : &*found;
}

std::vector<Lane> stackIntoLanes(std::vector<TimelineBox> boxes) {
    const auto outerFirst = [](const TimelineBox& box) {
        return std::pair(box.time.startNs, -box.time.endNs);
    };
    if (!std::ranges::is_sorted(boxes, {}, outerFirst)) {
        std::ranges::stable_sort(boxes, {}, outerFirst);
    }
    using Taken = std::pair<std::int64_t, std::size_t>;
    std::priority_queue<Taken, std::vector<Taken>, std::greater<>> takenUntil;
    std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> free;
    std::vector<std::vector<TimelineBox>> stacked;
    for (const auto& box : boxes) {
        for (; !takenUntil.empty() && takenUntil.top().first <= box.time.startNs;
             takenUntil.pop()) {
            free.push(takenUntil.top().second);
        }
        if (free.empty()) {
            free.push(stacked.size());
            stacked.emplace_back();
        }
        stacked[free.top()].push_back(box);
        takenUntil.emplace(box.time.endNs, free.top());
        free.pop();
    }
    std::vector<Lane> lanes;
    lanes.reserve(stacked.size());
    for (auto& lane : stacked) {
        lanes.emplace_back(std::move(lane));
    }
    return lanes;
}

} // namespace rafter
