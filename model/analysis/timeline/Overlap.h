#pragma once

#include "model/profile/GpuWork.h"

namespace rafter {

/// How each launch shares the GPU with others. Both are by launch, or empty if none overlaps.
struct Overlap {
    /// The part of its duration in which an earlier kernel still ran. Shortening it saves nothing:
    /// another stream hides it, or it started early and waited. Communication hides no kernel.
    std::vector<float> hiddenNs;
    /// Whether communication held some SMs for much of its duration.
    std::vector<bool> besideCommunication;
};

Overlap overlapOf(const Profile& profile, const WorkByDevice& allWork);

} // namespace rafter
