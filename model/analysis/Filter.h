#pragma once

#include "model/analysis/Run.h"
#include "model/base/Result.h"

namespace rafter {

/// Which launches to look at. An empty field lets all through.
struct Filter {
    /// RE2 syntax, searched in the full and the short name. Ignores case unless it has a capital.
    std::string kernelRegex;
    /// A range's path or the end of one, "forward/attention" or "attention", with all below it.
    std::string range;
    std::string op; ///< An operator's name: "aten::mm".
    std::optional<Category> category;

    std::string excludeRegex; ///< Like `kernelRegex`, for the kernels to leave out.
    std::optional<std::uint32_t> rank;
    std::optional<Interval> window; ///< Launches that overlap it pass.

    /// Whether it picks kernels. Idle time, copies and API calls cannot follow such a filter.
    bool picksKernels() const {
        return !kernelRegex.empty() || !range.empty() || !op.empty() || category;
    }
    /// The part of the filter that they do follow.
    Scope scope() const { return {rank, window}; }

    bool operator==(const Filter&) const = default;
};

/// The entries that pass, in the source's order. Fails on a bad regular expression, and on a range
/// or an operator that the run lacks.
Result<std::vector<std::uint32_t>> selectEntries(const Run& run, const Filter& filter);

std::vector<std::uint32_t> allEntries(const Run& run);

/// `regex` widened so that it also matches the kernel with exactly this name.
std::string alsoMatching(const std::string& regex, const std::string& name);

/// One expression for a Filter, in which each of these still selects what it would alone.
std::string anyOfPatterns(std::span<const std::string> patterns);

} // namespace rafter
