#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Summary.h"

namespace rafter {

/// The copies or memsets of one kind.
struct TransferTotal {
    TransferKind kind{};
    std::uint64_t count = 0;
    std::optional<double> durationNs;
    std::optional<double> bytes;
    std::optional<double> bytesPerS;
};

/// The figures of a header.
struct Overview {
    std::optional<std::uint64_t> launches;
    std::size_t kernels = 0;
    std::optional<double> durationNs;
    std::optional<double> matmulNs;
    std::optional<double> tensorActivePct;
    std::optional<double> occupancyPct;
    /// Of the filter's scope, and only where the timeline is undisturbed by replay. May be null.
    std::shared_ptr<const Activity> activity;
    /// False if the activity also holds kernels that the filter leaves out. A header must say so.
    bool activityFollowsFilter = true;
    Steps steps;
    /// The share of the time whose counters come from another file.
    std::optional<double> joinedPct;
};

/// `entries` are those that pass `filter`.
Overview overviewOf(const Run& run, Entries entries, const Filter& filter = {});

/// The share of these launches' time whose operators have a model from their shapes.
double modelledPct(const Run& run, Entries entries);

/// Whether it is on one of the scope's GPUs, and touches its window.
bool isTransferIn(const Profile& profile, const Transfer& transfer, const Scope& scope);

/// Longest first.
std::vector<TransferTotal> transferTotals(const Profile& profile, const Scope& scope = {});

/// Longest first.
std::vector<ApiTotal> apiTotals(const Profile& profile, const Scope& scope = {});

/// The name in JSON: "host_to_device".
std::string_view transferKindId(TransferKind kind);

/// For people: "Host to device".
std::string_view transferKindLabel(TransferKind kind);

/// The source's range totals, with kernel time and launches filled in from the range tree.
std::vector<RangeTotal> rangeTotals(const Run& run);

} // namespace rafter
