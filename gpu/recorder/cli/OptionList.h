#pragma once

#include <array>
#include <string_view>

/// The options of `rafter record` as data, for its parser, its help, the man page and the
/// completions.
namespace rafter::recorder {

struct OptionInfo {
    std::string_view names;     ///< "-o,--output"; the parser knows it by the last one.
    std::string_view valueName; ///< Empty for a flag.
    std::string_view help;
    std::string_view choices; ///< With commas between them; empty if any value will do.
};

inline constexpr std::string_view commandSummary =
    "Record a CUDA program or a built-in workload, here or on a server";

// clang-format off
inline constexpr std::array optionList{
    OptionInfo{"-o,--output", "OUT", "The .rafter file to write"},
    OptionInfo{"--host", "HOST", "Record on another machine, through ssh"},
    OptionInfo{"--check", "", "Only say whether the machine can record"},
    OptionInfo{"--set", "SET", "The counters to read",
               "time,quick,memory,roofline,default,full,source"},
    OptionInfo{"--import-source", "WHETHER", "If yes, store the source text too", "yes,no"},
    OptionInfo{"--metrics", "A,B", "Read these counters only, or on top of --set"},
    OptionInfo{"--method", "METHOD", "How to read the counters", "auto,replay,rotate,sample"},
    OptionInfo{"--budget", "SECONDS", "The most time that reading counters may add"},
    OptionInfo{"--step", "RANGE", "Take one pass in each repetition of this NVTX range"},
    OptionInfo{"--kernel", "REGEX", "Record only the kernels whose names match"},
    OptionInfo{"-s,--launch-skip", "N", "Leave out the first N matching launches"},
    OptionInfo{"-c,--launch-count", "N", "Record no more than N matching launches"},
    OptionInfo{"--profile-from-start", "WHEN", "If off, wait for cudaProfilerStart()", "on,off"},
    OptionInfo{"--cache-control", "MODE", "If all, empty the caches before each pass", "none,all"},
    OptionInfo{"--workload", "NAME", "Record a built-in workload; its sizes are options too"},
    OptionInfo{"--variant", "NAME", "The variant of the workload"},
    OptionInfo{"--steps", "N", "How many steps of the workload to time (5)"},
    OptionInfo{"--list-workloads", "", "List the workloads with their variants and sizes"},
    OptionInfo{"--list-metrics", "", "List the counters of a set, and the passes that they take"},
    OptionInfo{"--chip", "CHIP", "List the counters of a chip such as GH100; needs no GPU"},
    OptionInfo{"--format", "FORMAT", "How to list the counters", "table,json"},
    OptionInfo{"--progress", "STYLE", "How to show progress", "auto,lines,none"},
    OptionInfo{"-k,--kernel-name", "NAME", "As in ncu: a function's name, or regex:REGEX"},
    OptionInfo{"--kernel-name-base", "BASE", "As in ncu: the name to match",
               "function,demangled,mangled"},
    OptionInfo{"--kernel-id", "ID", "As in ncu: ::NAME:N is launch N of each configuration"},
    OptionInfo{"--section", "SECTION", "As in ncu: take the set that covers this section"},
    OptionInfo{"--target-processes", "WHICH", "As in ncu; children are always recorded", "all"},
    OptionInfo{"--clock-control", "MODE", "As in ncu; the clocks are never changed", "none"},
    OptionInfo{"-f,--force-overwrite", "", "As in ncu; a recording always replaces OUT"},
};
// clang-format on

inline constexpr std::array<std::string_view, 6> commandExamples{
    "rafter record -o run.rafter -- python train.py",
    "rafter record -o run.rafter --step inference -- python serve.py",
    "rafter record -o run.rafter --host gpu-server -- python train.py",
    "rafter record -o run.rafter --set time -- ./simulate",
    "rafter record -o naive.rafter --workload resample --variant naive",
    "rafter record --list-metrics --set quick --chip GH100",
};

} // namespace rafter::recorder
