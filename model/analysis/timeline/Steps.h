#pragma once

#include "model/base/Result.h"
#include "model/profile/GpuWork.h"

#include <span>

namespace rafter {

/// The ranges that mark a program's steps, and the step of each launch.
struct StepIndex {
    struct Mark {
        Interval host;
        std::uint32_t step; ///< The ranks of a job each have a mark for it.
    };

    std::vector<std::string> names; ///< By step. Steps without a launch are left out.
    std::vector<std::vector<Mark>> marksOfProcess; ///< By start.
    /// The step in which each launch's call started, on any thread, or `none`. Empty without steps.
    std::vector<std::uint32_t> ofLaunch;

    /// The step in which a call started, or `none`. `call` may be `none`.
    std::uint32_t stepOf(const Timeline& timeline, std::uint32_t call) const;
};

StepIndex findSteps(const Profile& profile);

/// Makes findSteps() take the ranges whose names match `pattern`, in RE2's syntax. An empty pattern
/// changes nothing. Fails if no range matches.
Result<void> chooseSteps(Profile& profile, const std::string& pattern);

/// For several GPUs, counts and kernel time are sums, and the other times are the longest GPU's.
struct Step {
    std::string name;
    std::uint32_t index = 0; ///< In the StepIndex.
    Interval host;
    Interval gpu; ///< From its first kernel's start to its last one's end.
    std::uint64_t launches = 0;
    double kernelNs = 0;
    double idleNs = 0; ///< Within `gpu`, and since the end of the step before.
    double exposedCommunicationNs = 0;
    std::optional<double> wallNs; ///< From the end of the step before to its own, on the GPU.
    bool isOutlier = false;
};

struct Steps {
    std::vector<Step> all;
    /// The mean wall time of the kind of step that takes the most time; prefill and decode are two
    /// kinds. For a single step, its span on the GPU.
    std::optional<double> stepNs;
};

/// The steps that hold some of these launches. Counts and kernel time are those of the launches;
/// the other times are the whole step's, on their GPUs.
Steps describeSteps(const Profile& profile, const WorkByDevice& work, const StepIndex& index,
                    std::span<const std::uint32_t> entries);

} // namespace rafter
