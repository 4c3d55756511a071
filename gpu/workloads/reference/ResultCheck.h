#pragma once

#include "model/base/Result.h"

#include <span>
#include <string_view>

namespace rafter::workloads {

/// Gathers comparisons of GPU results with CPU references, and keeps the first mismatch.
class ResultCheck {
public:
    /// Each value may be off by `tolerance` × (its own size + the root mean square of `expected`),
    /// which allows for cancellation near zero. NaN never matches.
    void compare(std::string_view what, std::span<const float> actual,
                 std::span<const float> expected, double tolerance);

    /// The number of values that matched, or the first mismatch.
    const Result<std::size_t>& result() const { return m_result; }

private:
    Result<std::size_t> m_result{0};
};

} // namespace rafter::workloads
