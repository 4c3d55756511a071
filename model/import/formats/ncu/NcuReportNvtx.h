#pragma once

#include "model/base/Result.h"
#include "model/profile/ProfileBuilder.h"

namespace rafter::ncu_report {

class RangeReader {
public:
    explicit RangeReader(ProfileBuilder& builder) : m_builder(builder) {}

    /// The innermost range in a launch's NVTX state, or `none`. Start/end ranges go outside
    /// push/pop ranges. If `thread` has no range open, the first other thread that has one stands
    /// in.
    Result<std::uint32_t> read(std::string_view state, std::uint64_t thread);

private:
    ProfileBuilder& m_builder;
    /// Checked as it grows, because a few bytes can name a long registered string again.
    std::uint64_t m_allPathsLength = 0;
};

} // namespace rafter::ncu_report
