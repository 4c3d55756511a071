#pragma once

#include "model/analysis/timeline/Activity.h"

namespace rafter {

struct RankTime {
    std::uint32_t rank = 0;
    std::uint16_t device = 0;
    GpuTime time;
    /// How much longer its collectives took than those of the quickest member. Empty if none match.
    std::optional<double> waitNs;
    std::uint64_t timesLast = 0; ///< How often it came last to a collective.
};

/// The collectives of one kind and size.
struct CollectiveTotal {
    std::string kind;
    std::optional<double> bytes;
    std::optional<std::uint32_t> groupSize;
    std::uint64_t count = 0;
    double transferNs = 0;        ///< The sum of each one's shortest duration among its members.
    std::optional<double> waitNs; ///< Over all members.
    std::optional<double> busBytesPerS;
    /// With members missing, the transfer time may hold waiting, so the bandwidth is a lower bound.
    bool hasAllMembers = false;
};

/// The rank that the others wait for.
struct Straggler {
    std::uint32_t rank = 0;
    double lostNs = 0;          ///< What the others wait beyond its own wait, summed over them.
    std::string cause;          ///< A sentence on what it did meanwhile.
    Interval where;             ///< The stretch before the collective for which it was latest.
    std::uint32_t slice = none; ///< The host event to blame, if that is the cause.
};

/// The GPUs of a run, and what passes between them.
struct Ranks {
    std::vector<RankTime> all;                ///< One for each GPU, by rank.
    std::vector<CollectiveTotal> collectives; ///< Longest first.
    std::uint64_t matched = 0;
    std::optional<Straggler> straggler;
    std::string whyNoStraggler; ///< A sentence, where several GPUs communicate.
};

Ranks compareRanks(const Profile& profile, const WorkByDevice& work, const Activity& activity);

} // namespace rafter
