#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace rafter {

/// A stable sort for events that come as a few stretches in order, such as one for each thread.
/// Its time grows with the logarithm of the number of stretches, not of the events.
template <typename Values, typename Projection>
void sortMostlySorted(Values& values, Projection projection) {
    using Place = Values::iterator;
    std::vector<Place> starts;
    const auto mergeLastTwo = [&](const Place& end) {
        const auto middle = starts.back();
        starts.pop_back();
        // What lies before the second's first value, or after the first's last, is in its place.
        const auto key = [&](const Place& place) { return std::invoke(projection, *place); };
        std::ranges::inplace_merge(
            std::ranges::upper_bound(starts.back(), middle, key(middle), {}, projection), middle,
            std::ranges::lower_bound(middle, end, key(middle - 1), {}, projection), {}, projection);
    };
    std::size_t stretches = 0;
    for (auto end = values.begin(); end != values.end();) {
        starts.push_back(end);
        end = std::ranges::is_sorted_until(end, values.end(), {}, projection);
        // Like the carries of a binary counter, which keeps the merges balanced.
        for (auto count = ++stretches; count % 2 == 0; count /= 2) {
            mergeLastTwo(end);
        }
    }
    while (starts.size() > 1) {
        mergeLastTwo(values.end());
    }
}

} // namespace rafter
