#pragma once

#include "model/analysis/findings/Finding.h"
#include "model/query/ListedRows.h"

namespace rafter {

/// The most kernels that stand side by side.
inline constexpr std::size_t mostSideBySide = 4;

/// One column of the details: a kernel, a launch, or any other set of launches of one run.
struct DetailSubject {
    std::string title;
    RunPtr run;
    std::vector<std::uint32_t> entries;
    Summary summary;
    std::optional<Verdict> verdict; ///< Set if the launches are all of one kernel.
    std::vector<Finding> findings;  ///< The verdict's, or else those of all its kernels.
};

/// Whether NVIDIA's tools could collect more for any of them.
bool mayBeOfNvidia(const std::vector<DetailSubject>& subjects);

/// What the selected rows stand for.
struct Details {
    std::vector<DetailSubject> subjects; ///< Never empty. More rows than fit are taken together.
    /// Set if the subjects are the two sides of one compared kernel, or it has only one.
    std::optional<ComparisonRow> pair;
};

/// `selection` is not empty.
Details detailsOf(const RowSelection& selection);

} // namespace rafter
