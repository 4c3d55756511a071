#pragma once

#include "model/profile/Profile.h"

namespace rafter {

/// One collective on one GPU.
struct CollectivePart {
    std::uint32_t entry = none;
    std::uint16_t device = 0;
    std::string kind;       ///< "all_reduce"
    double bytes = missing; ///< The size that its bandwidth refers to.
    std::string group;
    std::optional<std::uint32_t> groupSize;
};

/// Every launch of a communication kernel, in the order of the calls on each GPU.
std::vector<CollectivePart> collectiveParts(const Profile& profile);

/// What turns bytes over time into the bandwidth of a link, for a group of `members`.
double busFactor(std::string_view kind, double members);

} // namespace rafter
