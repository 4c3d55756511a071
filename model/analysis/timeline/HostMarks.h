#pragma once

#include "model/analysis/timeline/Activity.h"

#include <span>

namespace rafter {

/// The events of launching threads that are known to keep a GPU waiting.
class HostMarks {
public:
    struct Mark {
        Interval time;
        std::uint32_t slice;
        IdleCause cause;
    };

    explicit HostMarks(const Profile& profile);

    /// Loading data, allocating, compiling and the like, within `time`. Marks do not overlap.
    std::span<const Mark> during(std::uint16_t process, Interval time) const;

    /// The last call that waited for the GPU and returned within `time`, or `none`.
    std::uint32_t syncEndingIn(std::uint16_t process, Interval time) const;

    /// The thread that holds the process's steps or its Python code; `none` if there is none.
    std::uint32_t mainThread(std::uint16_t process) const { return of(process).mainThread; }

private:
    struct OfProcess {
        std::vector<Mark> marks;
        std::vector<std::pair<std::int64_t, std::uint32_t>> syncEnds;
        std::uint32_t mainThread = none;
        std::size_t mainEvents = 0;
    };

    const OfProcess& of(std::uint16_t process) const { return m_processes[process]; }

    std::vector<OfProcess> m_processes;
};

} // namespace rafter
