#pragma once

#include "model/profile/ProfileBuilder.h"
#include "model/profile/timeline/TimelineBuilder.h"

namespace rafter {

/// Joins the traces of a job's ranks into one profile, with a process and devices for each.
class JobBuilder {
public:
    /// With `thin`, only the host events that explain the GPU's time are kept: ranges, the calls
    /// that start work or wait for it, and whatever takes long.
    explicit JobBuilder(bool thin) : m_thin(thin) {}

    /// `fallbackRank` counts if the trace states none.
    void add(const Profile& trace, std::uint32_t fallbackRank);
    void warn(std::string_view id, std::string message) { m_builder.warn(id, std::move(message)); }
    bool empty() const { return m_processes == 0; }

    Profile finish() &&;

private:
    void addHostSide(const Timeline& timeline, std::int64_t shiftNs);
    void addWork(const Profile& trace, std::int64_t shiftNs);
    void addTotals(const Profile& trace);

    bool m_thin;
    ProfileBuilder m_builder;
    TimelineBuilder m_host;
    std::uint16_t m_processes = 0;
    NameTable m_rangeTotals;
    NameTable m_apiTotals;
};

} // namespace rafter
