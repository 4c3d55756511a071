#include "model/profile/metrics/Stall.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

constexpr std::array<StallReason, stallCount> reasons{{
    {"barrier", "Barrier", "Waiting at a barrier for the other warps of the block.",
     "Even out the work before __syncthreads(), or use smaller blocks."},
    {"branch_resolving", "Branch resolving", "Waiting to learn where a branch leads.",
     "Unroll short loops, and replace small branches with selects."},
    {"dispatch_stall", "Dispatch", "Ready, but held back by a conflict in the dispatcher.",
     "Rarely the cause by itself: look at the busiest pipe."},
    {"drain", "Drain", "Finished, and waiting for its stores and atomics to land.",
     "Write less at the end of the kernel, or give each thread more work."},
    {"gmma", "Warpgroup MMA", "Waiting for a warpgroup matrix multiply on the tensor cores.",
     "Normal in a fast matmul. Otherwise overlap loads with the multiplies."},
    {"imc_miss", "Constant miss",
     "Waiting for constants or kernel parameters that missed their cache.",
     "Usual in very short kernels, so fuse them. Otherwise use less constant memory."},
    {"lg_throttle", "Load/store queue",
     "The queue for global and local memory instructions is full.",
     "Use fewer and wider accesses, such as float4."},
    {"long_scoreboard", "Memory wait", "Waiting for data from global, local or texture memory.",
     "Keep more loads in flight: start them earlier, or several at once."},
    {"math_pipe_throttle", "Math pipe busy", "The arithmetic pipe that it needs is occupied.",
     "Do less arithmetic, or move it to a faster pipe or a lower precision."},
    {"membar", "Memory fence", "Waiting at a fence for earlier writes to become visible.",
     "Use fewer fences, or fences of a narrower scope."},
    {"mio_throttle", "Shared queue", "The queue for shared memory and special functions is full.",
     "Use fewer and wider shared-memory accesses, or fewer special functions."},
    {"misc", "Other", "Waiting for a hardware reason that has no counter of its own.",
     "Nothing to do unless it dominates."},
    {"no_instruction", "Instruction fetch", "Waiting for its next instruction to be fetched.",
     "Usual in very short kernels. Otherwise unroll less, so that the loop fits the cache."},
    {"not_selected", "Not selected", "Ready, while the scheduler issued another warp.",
     "Nothing: there are enough warps to keep the scheduler busy.", true},
    {"selected", "Issuing", "Issuing an instruction.", "Nothing: this is the useful cycle.", true},
    {"short_scoreboard", "Shared wait",
     "Waiting for shared memory, a shuffle or a special function.",
     "Keep reused values in registers, and put other work before a result's first use."},
    {"sleeping", "Sleeping", "All of its threads are asleep or have yielded.",
     "Normal for warps that wait on an asynchronous copy. Otherwise sleep less."},
    {"tex_throttle", "Texture queue", "The queue for texture and surface instructions is full.",
     "Use fewer and wider fetches, or plain global loads."},
    {"wait", "Fixed latency", "Waiting for the result of an earlier arithmetic instruction.",
     "Give each thread independent work to interleave, or keep more warps resident."},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> otherNames{{
    {"branch", "branch_resolving"},
    {"dispatch", "dispatch_stall"},
    {"sleep", "sleeping"},
    {"memory_dependency", "imc_miss"},
    {"warpgroup_arrive", "gmma"},
    {"no_instructions", "no_instruction"},
}};

} // namespace

std::span<const StallReason, stallCount> stallReasons() {
    return reasons;
}

std::optional<std::size_t> findStall(std::string_view id) {
    for (const auto& [other, current] : otherNames) {
        id = id == other ? current : id;
    }
    const auto* found = std::ranges::find(reasons, id, &StallReason::id);
    if (found == reasons.end()) {
        return std::nullopt;
    }
    return found - reasons.begin();
}

} // namespace rafter
