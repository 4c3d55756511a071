#pragma once

#include "model/analysis/findings/Finding.h"

namespace rafter {

/// A run, or the part of it that a filter keeps, as the rules about whole runs see it.
struct RunSuspect {
    const Run& run;
    Entries entries;
    Scope scope;
    bool isOfAllWork = false;           ///< No kernels were picked, so copies and idle time count.
    const Activity* activity = nullptr; ///< Null without that, or without a timeline.
};

/// Each estimates the wall time that its fix would save.
namespace rules {

// IdleRules.cpp
std::optional<Finding> slowInput(const RunSuspect& suspect);
std::optional<Finding> hostSync(const RunSuspect& suspect);
std::optional<Finding> allocator(const RunSuspect& suspect);
std::optional<Finding> hostCode(const RunSuspect& suspect);
std::optional<Finding> launchOverhead(const RunSuspect& suspect);

// TrafficRules.cpp
std::optional<Finding> transfers(const RunSuspect& suspect);
std::optional<Finding> exposedCommunication(const RunSuspect& suspect);
std::optional<Finding> straggler(const RunSuspect& suspect);

// OperatorRules.cpp
std::optional<Finding> misaligned(const RunSuspect& suspect);
std::optional<Finding> unfusedAttention(const RunSuspect& suspect);
std::optional<Finding> unfusedElementwise(const RunSuspect& suspect);

} // namespace rules
} // namespace rafter
