#pragma once

#include "gpu/recorder/link/RecordSettings.h"

#include <functional>

namespace rafter::recorder {

/// Chooses the launches that are recorded.
class LaunchFilter {
public:
    /// Fails if a pattern is no regular expression.
    static Result<LaunchFilter> make(const FilterSettings& settings);

    /// `name` is as the GPU knows it, so usually mangled.
    bool matchesName(std::string_view name) const;

    /// Decides on the next launch whose name matches. `invocation` counts from 1.
    bool take(std::uint64_t invocation);

    /// Whether take() still depends on the order of the launches.
    bool isCounting() const;

private:
    FilterSettings m_settings;
    std::function<bool(const std::string&)> m_kernelMatches;
    std::function<bool(const std::string&)> m_invocationMatches;
    std::uint64_t m_seen = 0;
};

} // namespace rafter::recorder
