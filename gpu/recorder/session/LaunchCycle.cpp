#include "gpu/recorder/session/LaunchCycle.h"

#include "model/base/Missing.h"

#include <algorithm>
#include <map>
#include <set>

namespace rafter::recorder {

namespace {

/// Some shapes change with each step, as those of a growing cache do.
constexpr double mostUnlikeShare = 0.1;
constexpr std::size_t leastLaunchesSaved = 16;

struct Stretch {
    std::size_t first = 0;
    std::size_t length = 0;
};

/// The first of the shortest stretches of a cycle that hold each of its shapes, other than `none`.
Stretch shortestStretch(std::span<const std::uint32_t> cycle) {
    std::set shapes(cycle.begin(), cycle.end());
    shapes.erase(none);
    std::map<std::uint32_t, std::size_t> held;
    Stretch shortest{0, cycle.size()};
    for (std::size_t first = 0, end = 0; first < cycle.size() && !shapes.empty(); ++first) {
        while (held.size() < shapes.size()) {
            if (const auto shape = cycle[end++ % cycle.size()]; shape != none) {
                ++held[shape];
            }
        }
        if (end - first < shortest.length) {
            shortest = {first, end - first};
        }
        if (cycle[first] != none && --held[cycle[first]] == 0) {
            held.erase(cycle[first]);
        }
    }
    return shortest;
}

} // namespace

std::size_t launchesBeforeWindow(std::span<const std::uint32_t> history) {
    const auto period = history.size() / 2;
    double awaited = 0;
    double unlike = 0;
    for (auto index = period; index < history.size(); ++index) {
        awaited += history[index] == none ? 0 : 1;
        unlike += history[index] == history[index - period] ? 0 : 1;
    }
    const auto stretch = shortestStretch(history.subspan(period, period));
    const bool savesMuch = period - stretch.length >= std::max(period / 3, leastLaunchesSaved);
    return savesMuch && unlike <= mostUnlikeShare * awaited ? stretch.first : 0;
}

} // namespace rafter::recorder
