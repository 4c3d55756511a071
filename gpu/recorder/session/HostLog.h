#pragma once

#include "gpu/recorder/session/Outbox.h"
#include "gpu/recorder/session/RangeTracker.h"

#include <set>

namespace rafter::recorder {

/// Posts what the program's threads do, and when: calls, ranges, and the recorder's own work. Safe
/// on any thread.
class HostLog {
public:
    explicit HostLog(Outbox& outbox) : m_outbox(outbox) {}

    // These two are of the calling thread.
    void addCall(std::string_view function, std::uint32_t correlation, Interval time);
    void addOverhead(Interval time);

    /// Posted at once, so that a program which crashes inside the range still has it.
    void open(const OpenRange& range);

    /// Does nothing unless open() was called.
    void close(const OpenRange& range, std::int64_t endNs);

private:
    void post(SliceKind kind, std::string_view name, std::uint64_t thread, Interval time,
              std::uint64_t key);

    Outbox& m_outbox;
    std::mutex m_mutex;
    std::map<SliceKind, std::map<std::string, std::uint32_t, std::less<>>> m_labels;
    std::uint32_t m_labelCount = 0;
    std::set<std::uint64_t> m_openRanges;
};

} // namespace rafter::recorder
