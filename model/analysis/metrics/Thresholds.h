#pragma once

/// The numbers at which a verdict, a finding or a comparison changes its mind. One that only makes
/// sense inside its formula stands there.
namespace rafter::thresholds {

// Bound.

/// Compute or memory throughput from which that side is the bound, and a kernel is at its roof.
inline constexpr double saturatedPct = 80;
/// With both sides below this, the kernel mostly waits.
inline constexpr double busyPct = 60;
/// With the sides closer than this, the kernel is balanced.
inline constexpr double balancedGapPct = 10;

/// On the compute side, floating-point arithmetic is at least this share of the instructions of a
/// kernel at its roof.
inline constexpr double usefulArithmeticPct = 50;

// Roofline.

/// FP16 operations below this share of all are left out of a kernel's total.
inline constexpr double strayFp16Pct = 1;
/// FP16 multiply-adds that load constants make up less than this share of the instructions.
inline constexpr double constantLoadsPct = 15;

// Savings.

/// The share of a peak that tuned kernels reach; an estimate stops there.
inline constexpr double attainablePct = 90;
/// What even an empty kernel takes; no fix inside a kernel saves it.
inline constexpr double launchFloorNs = 2000;
/// A finding that saves less of its kernel is noise.
inline constexpr double smallestSavingPct = 10;
/// A finding that saves less of the run is left out of the fix-first list.
inline constexpr double smallestRunSavingPct = 0.5;

// Findings of a kernel.

/// `small_grid`: fewer waves than this, or fewer blocks than SMs.
inline constexpr double smallGridWaves = 0.5;
/// The same without counters, which would show how busy those few blocks keep the SMs.
inline constexpr double smallGridTraceWaves = 0.25;
/// `tail_wave`: fewer waves than this, the last of them less full than `thinWave`.
inline constexpr double tailWaves = 5;
inline constexpr double thinWave = 0.4;
/// `uncoalesced`: the sectors needed, as a share of those moved.
inline constexpr double coalescedPct = 75;
/// `bank_conflicts`: the wavefronts needed, as a share of those taken. The hardware counter also
/// fires on clean code, so it gets more slack.
inline constexpr double conflictFreePct = 80;
inline constexpr double conflictFreeHardwarePct = 65;
/// `divergence`: active threads of a warp's 32.
inline constexpr double convergedThreads = 24;
/// `low_occupancy`: theoretical occupancy of a latency-bound kernel, at most.
inline constexpr double lowOccupancyPct = 50;
/// `atomics`: how busy the busiest atomic unit is, and how many times the mean that is.
inline constexpr double hotAtomicUnitPct = 20;
inline constexpr double atomicImbalance = 3;
/// `atomics`: from this many times the mean, one unit takes them all.
inline constexpr double singleAtomicUnit = 32;
/// `spills`: local sectors as a share of all sectors that the kernel loads and stores.
inline constexpr double localTrafficPct = 10;
/// Sampled tensor activity below this may have spilled over from the kernel before.
inline constexpr double sampledTensorPct = 5;
/// `no_tensor_cores`: tensor activity below this is stray instructions.
inline constexpr double tensorActivePct = 2;
/// `no_tensor_cores`: the speed-up assumed where operations were not counted.
inline constexpr double assumedTensorSpeedUp = 4;
/// `low_reuse`: how often the data is loaded again, and the arithmetic instructions for each load
/// under which a saturated cache level counts, or one that is `strainedCachePct` busy.
inline constexpr double rereads = 4;
inline constexpr double arithmeticPerLoad = 4;
inline constexpr double arithmeticPerLoadWhenStrained = 2;
inline constexpr double strainedCachePct = 65;
/// `narrow_loads`: a thread's bytes in a load, and the share of the stalls that wait for memory.
inline constexpr double narrowLoadBytes = 4;
inline constexpr double waitingForMemoryPct = 60;
/// `narrow_loads`: how long a launch takes to fill DRAM's queues and to empty them.
inline constexpr double rampNs = 5000;
/// `barriers`: how busy barriers keep the address unit, and their share of the stalls then.
inline constexpr double barrierUnitPct = 30;
inline constexpr double frequentBarrierStallPct = 10;
/// `barriers`: their share of the stalls that is enough by itself, and with little arithmetic.
inline constexpr double barrierStallPct = 40;
inline constexpr double idleBarrierStallPct = 25;
/// `imbalance`: the busiest SM's time over the mean, beyond what whole blocks and waves explain.
inline constexpr double smImbalance = 1.5;
/// `integer_math`: how busy an integer pipe is, and the special-function pipe that divisions use.
inline constexpr double integerPipePct = 45;
inline constexpr double divisionPipePct = 10;
/// A kernel with a smaller share of floating-point instructions does little arithmetic.
inline constexpr double littleArithmeticPct = 10;
/// `constant_divergence`: replays as a share of the requests, and how busy they keep the cache.
inline constexpr double constantReplaysPct = 50;
inline constexpr double constantBusyPct = 30;
/// The share of a unit's work that the usual rewrite removes: a tile of 4 by 4 in registers,
/// coordinates from the grid, float for double, or shuffles for a tree of barriers.
inline constexpr double rewriteRemoves = 0.75;
/// `fp64`: the GPU's FP64 peak as a share of its FP32 peak, at most.
inline constexpr double slowFp64Ratio = 0.125;
/// `fp64`: how busy the FP64 pipe is, at least.
inline constexpr double fp64BusyPct = 40;

/// With fewer samples than this, a line's share can be off by 5 points or more.
inline constexpr double trustedSamples = 400;

// Findings of a run, as shares of its kernel time.

inline constexpr double layoutCopiesPct = 3;
inline constexpr double transfersPct = 10;
inline constexpr double launchOverheadPct = 10;
inline constexpr double benchmarkArtifactPct = 25;
/// `launch_overhead`: a launch this short is tiny, and it takes this many of them to matter.
inline constexpr double tinyLaunchNs = 5000;
inline constexpr double manyLaunches = 20;
/// `launch_overhead`: beyond this much of a gap, the host is doing more than launching.
inline constexpr double launchGapNs = 200'000;

/// `slow_input`: a host that is this late with a copy to the GPU was making its data.
inline constexpr double inputGapNs = 1'000'000;
/// The findings about idle time and communication, as a share of the span.
inline constexpr double idleFindingPct = 2;
/// `misaligned`: the share of the data sheet's peak that a library's product reaches, and the
/// speed-up assumed where shapes or peaks are unknown.
inline constexpr double libraryProductPct = 65;
inline constexpr double assumedAlignedSpeedUp = 3;
/// `straggler`: what the others wait for it, as a share of the span.
inline constexpr double stragglerPct = 2;
/// A step is an outlier from this much above the median of its kind.
inline constexpr double outlierStepPct = 10;

// Comparing runs.

/// Short kernels drift between captures by up to this share, but not by more than `driftNs`.
inline constexpr double driftPct = 12;
inline constexpr double driftNs = 2000;
/// The jitter of a single launch; with more launches, their own spread takes its place.
inline constexpr double jitterNs = 1000;
/// A change must exceed this many standard errors of the launches' own spread.
inline constexpr double standardErrors = 3;
/// Launch counts this close mean the same mix of problem sizes. A spread beyond `noisySpreadPct` of
/// the mean then comes from that mix, and is no noise.
inline constexpr double sameLaunchesPct = 10;
inline constexpr double noisySpreadPct = 20;
/// A metric that moved by less explains no change.
inline constexpr double notableMovePct = 10;
/// A smaller move counts for a finding that went away: a few blocks fewer can save a whole wave.
inline constexpr double leastMovePct = 1;
/// Two values of a metric that are closer than this are shown as the same.
inline constexpr double sameValuePct = 1;
/// Clocks that differ by more get a warning.
inline constexpr double clockDifferencePct = 5;

} // namespace rafter::thresholds
