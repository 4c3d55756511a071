#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {

std::optional<Waste> layoutCopies(const Suspect& suspect) {
    if (suspect.role != Role::Conversion) {
        return std::nullopt;
    }
    return Waste{0, 0, "It only converts tensors between NCHW and NHWC, around the convolutions.",
                 "Keep the model and its inputs channels-last: to(memory_format="
                 "torch.channels_last), or channels_last_3d for volumes."};
}

std::optional<Waste> benchmarkArtifact(const Suspect& suspect) {
    // A run of nothing else is about that fill.
    if (!(suspect.runSharePct >= thresholds::benchmarkArtifactPct && suspect.runSharePct < 100) ||
        suspect.role != Role::Flush) {
        return std::nullopt;
    }
    return Waste{0, 0,
                 fmt::format("A fill takes {} of the run, as when a benchmark or an autotuner "
                             "flushes the cache between trials.",
                             pctText(suspect.runSharePct)),
                 "Profile again after warm-up and autotuning, inside an NVTX range. Until then, "
                 "the other kernels' shares are too small."};
}

} // namespace rafter::rules
