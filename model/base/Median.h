#pragma once

#include "model/base/Missing.h"

#include <algorithm>
#include <vector>

namespace rafter {

/// Missing for no values.
inline double medianOf(std::vector<double> values) {
    if (values.empty()) {
        return missing;
    }
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.size() % 2 == 1 ? *middle
                                  : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

/// An estimate of the standard deviation that outliers do not move: 1.4826 median absolute
/// deviations.
inline double robustSpreadOf(std::vector<double> values) {
    const double median = medianOf(values);
    for (auto& value : values) {
        value = std::abs(value - median);
    }
    return 1.4826 * medianOf(std::move(values));
}

} // namespace rafter
