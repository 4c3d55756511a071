#pragma once

#include "model/base/NameTable.h"
#include "model/import/formats/torch/Event.h"
#include "model/profile/Profile.h"

#include <deque>

namespace rafter::torch_trace {

/// Tells the processes of a trace apart. Most traces are of one, and their "pid" is a device or a
/// label as often as a process id. In one that was merged from several ranks, each rank counts its
/// devices and its correlation ids from the start.
class MergedRanks {
public:
    /// The number of the process that a "pid" names.
    std::uint16_t process(std::string_view pid);

    /// In the file's order.
    void addCall(std::uint16_t process, const Event& event);
    void addWork(std::uint16_t process, const Event& event);

    bool isMerged() const { return m_hasSeveralCallers; }

    /// Gives each launch and copy the process of its call, and each process devices of its own.
    void separate(Profile& profile);

private:
    struct Mention {
        std::uint64_t correlation;
        std::uint32_t position;
        std::uint16_t process;
    };

    /// "[TP01]" of "[TP01] 900"; empty for a plain number.
    std::string_view tagOf(std::uint16_t process) const;
    std::uint16_t ownerOf(const Mention& work) const;

    NameTable m_pids;
    std::deque<Mention> m_calls;
    std::deque<Mention> m_launches;
    std::deque<Mention> m_transfers;
    std::uint32_t m_position = 0;
    bool m_hasSeveralCallers = false;
};

} // namespace rafter::torch_trace
