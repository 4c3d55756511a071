#pragma once

#include "gpu/recorder/metrics/MetricRequest.h"
#include "model/base/Result.h"

// Translates the values of ncu's options, so that a command written for it carries over.
namespace rafter::recorder {

/// Rafter's word for an option's value, such as "quick" for `--set basic`; else the value itself.
std::string ownSpelling(std::string_view option, std::string value);

/// The regular expression for `regex:PATTERN`, or for an exact name.
std::string patternOfKernelName(std::string_view name);

struct KernelId {
    std::string name;       ///< As --kernel-name takes it.
    std::string invocation; ///< A regular expression.
};

/// Reads `::[regex:]NAME:INVOCATION`. An empty text selects everything.
Result<KernelId> parseKernelId(std::string_view text);

/// The smallest set that holds `set` and covers the section.
Result<MetricSet> widenForSection(MetricSet set, std::string_view section);

} // namespace rafter::recorder
