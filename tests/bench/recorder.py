#!/usr/bin/env python3
"""Measures rafter-record beside ncu and nsys on this machine's GPU. See docs/recording.md."""

import argparse
import csv
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "gpu/recorder"))
from recording import Launch, Recording  # noqa: E402

PROGRAMS = Path(__file__).with_name("programs")
REAL = ["decode", "graph", "full", "xla", "arrays", "nccl"]
OF_ACTIVE = ".avg.pct_of_peak_sustained_active"
OF_ELAPSED = ".avg.pct_of_peak_sustained_elapsed"
# For each thing that a chart needs, a counter that shows it to be there, and any sampled stand-in.
CHARTED: dict[str, tuple[str, ...]] = {
    "DRAM": ("dram__bytes_read.sum", "sampled__dram_read_bytes"),
    "tensor": ("sm__pipe_tensor_cycles_active" + OF_ACTIVE, "sampled__tensor_active_pct"),
    "occupancy": ("sm__warps_active" + OF_ACTIVE, "sampled__occupancy_pct"),
    "operations": ("sm__ops_path_tensor_src_fp16.sum", "sampled__fp32_busy_pct"),
    "stalls": ("smsp__average_warps_issue_stalled_wait_per_issue_active.ratio",),
}
EXACT = {
    "FLOP counts": r"smsp__sass_thread_inst_executed_op_.*\.sum|sm__ops_path_tensor.*\.sum",
    "instruction counts": r"smsp__inst_executed\.sum",
}
CLOSE = {
    "durations": r"gpu__time_duration\.sum",
    "throughputs": r".*_throughput\.avg\..*",
    "occupancy": r"sm__warps_active\.avg\..*",
}


class Timed(NamedTuple):
    seconds: float
    output: str
    messages: str

    def loop_seconds(self) -> float:
        """What the program took for its profiled part, by its own clock."""
        return float(re.findall(r" in ([\d.]+) s", self.output)[0])


def run(*command: object) -> Timed:
    start = time.perf_counter()
    result = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
    return Timed(time.perf_counter() - start, result.stdout, result.stderr)


def share_with(launches: Iterable[Launch], names: Iterable[str]) -> float:
    """The share of the GPU time that has a value for any of these counters."""
    counted = total = 0.0
    for launch in launches:
        total += launch.duration_ns
        if any(math.isfinite(launch.counters.get(name, math.nan)) for name in names):
            counted += launch.duration_ns
    return counted / total


def sampled_less_counted(sampled: dict[str, float], counted: dict[str, float]) -> dict[str, float]:
    peak = counted["dram__bytes.sum.peak_sustained"]
    peak *= counted["dram__cycles_elapsed.avg.per_second"]
    traffic = sampled["sampled__dram_read_bytes"] + sampled["sampled__dram_write_bytes"]
    dram = 100 * traffic / sampled["sampled__counter_duration_ns"] * 1e9 / peak
    points = {"DRAM": dram - counted["gpu__dram_throughput" + OF_ELAPSED]}
    for what in ("tensor", "occupancy"):
        counter, stand_in = CHARTED[what]
        points[what] = sampled[stand_in] - counted[counter]
    return points


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        plan = json.loads(run(options.recorder, "--list-metrics", "--format", "json").output)
        self.metrics, self.passes = plan["metrics"], plan["passes"]
        self.is_warm = False
        print(f"{plan['chip']}: {len(self.metrics)} counters in {self.passes} passes")

    def rafter(self, name, *arguments):
        path = self.folder / f"{name}.rafter"
        recorder = [self.options.recorder, "-o", path, "--profile-from-start", "off"]
        return run(*recorder, *arguments), Recording(path)

    def ncu(self, name, cache, *arguments):
        """The run, and the counters of each launch."""
        path = self.folder / f"{name}.ncu-rep"
        common = f"-f --clock-control none --profile-from-start off --cache-control {cache}"
        metrics = ["--metrics", ",".join(self.metrics)]
        timed = run(self.options.ncu, "-o", path, *common.split(), *metrics, *arguments)
        page = ["--page", "raw", "--csv", "--print-units", "base"]
        table = run(self.options.ncu, "--import", path, *page).output
        return timed, list(csv.DictReader(table.splitlines()))[1:]

    def unet(self, steps):
        return [sys.executable, PROGRAMS / "unet.py", steps]

    def warm_up(self):
        """The UNet's first run compiles it, and does not count."""
        if not self.is_warm:
            run(*self.unet(1))
        self.is_warm = True

    def compare(self, ours, theirs):
        def pairs(pattern):
            return [
                (launch.counters[name], float(row[name].replace(",", "")), launch.kernel)
                for launch, row in zip(ours, theirs, strict=True)
                for name in self.metrics
                if re.fullmatch(pattern, name)
            ]

        for label, pattern in EXACT.items():
            differing = [pair for pair in pairs(pattern) if pair[0] != pair[1]]
            print(f"  {label}: {len(differing)} of {len(pairs(pattern))} differ")
            for mine, other, kernel in differing[:4]:
                print(f"    {kernel[:40]}: {mine:.0f}, ncu {other:.0f}")
        for label, pattern in CLOSE.items():
            shares = [abs(mine / other - 1) for mine, other, _ in pairs(pattern) if other > 0]
            print(f"  {label}: median {statistics.median(shares):.2%}, most {max(shares):.1%}")

    def kernels(self) -> Path:
        program = self.folder / "kernels"
        if not program.exists():
            run("nvcc", "-O3", "-arch=native", PROGRAMS / "Kernels.cu", "-lcublas", "-o", program)
        return program

    def methods(self) -> None:
        found = {}
        for method in ("replay", "rotate", "sample"):
            _, recording = self.rafter(method, "--method", method, self.kernels(), "before", 60)
            found[method] = {launch.kernel: launch.counters for launch in recording.launches}
        pairs = [
            (value, found["rotate"][kernel].get(name))
            for kernel, counters in found["replay"].items()
            for name, value in counters.items()
            if re.fullmatch(EXACT["FLOP counts"], name)
        ]
        print(f"rotated operation counts: {sum(a != b for a, b in pairs)} of {len(pairs)} differ")
        for method in ("replay", "rotate"):
            differences = [
                sampled_less_counted(found["sample"][kernel], found[method][kernel])
                for kernel in found["replay"]
            ]
            for what in differences[0]:
                points = (f"{each[what]:.1f}" for each in differences)
                print(f"sampled {what} less that of {method}, in points:", *points)

    def real(self) -> None:
        for name in self.options.programs:
            command = [sys.executable, PROGRAMS / "real.py", name]
            alone = run(*command)
            timed, recording = self.rafter(name, *command)
            sums = [re.findall(r"checksum (\S+)", each.output)[0] for each in (alone, timed)]
            print(f"{name}: checksum {sums[0]} alone and {sums[1]} recorded")
            print(f"  {alone.loop_seconds():.3f} s alone and {timed.loop_seconds():.1f} s recorded")
            shares = [f"{k} {share_with(recording.launches, v):.1%}" for k, v in CHARTED.items()]
            print("  GPU time with", ", ".join(shares))

    def decode_under_ncu(self) -> None:
        """timeout ends ncu, and leaves its lines to show how far it came."""
        options = "--clock-control none --profile-from-start off --filter-mode per-launch-config"
        ncu = [self.options.ncu, *options.split(), "-c", "1", "--metrics", ",".join(self.metrics)]
        program = [sys.executable, str(PROGRAMS / "real.py"), "decode"]
        limit = ["timeout", "-k", "3", str(self.options.patience)]
        output = ["-f", "-o", str(self.folder / "decode.ncu-rep")]
        command = [*limit, *ncu, *output, *program]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            times = [time.perf_counter() for line in process.stdout or [] if "Profiling" in line]
        took = times[-1] - times[0] if times else 0
        print(f"ncu on decode: {len(times)} launches in {took:.0f} s, exit {process.returncode}")

    def training(self) -> None:
        command = [sys.executable, PROGRAMS / "training.py", "healthy", 30]
        print(f"training alone: {run(*command).loop_seconds():.3f} s")
        for method in ("auto", "sample"):
            timed, _ = self.rafter(f"training-{method}", "--method", method, *command)
            print(f"  {method}: {timed.loop_seconds():.3f} s; {timed.messages.splitlines()[-1]}")

    def accuracy(self):
        program = self.kernels()
        replay = ["--method", "replay"]
        for cache in ("none", "all"):
            name = f"kernels-{cache}"
            _, ours = self.rafter(name, *replay, "--cache-control", cache, program, "before")
            print(f"Kernels.cu, cache control {cache}, against ncu:")
            self.compare(ours.launches, self.ncu(name, cache, program, "before")[1])

    def race(self, name, our_arguments, their_arguments):
        """Python's start varies by seconds, so Rafter's short runs alternate with plain ones."""
        self.warm_up()
        plain, ours = [], []
        for _ in range(self.options.runs):
            plain.append(run(*self.unet(1)))
            timed, recording = self.rafter(name, *our_arguments)
            ours.append(timed)
            print(f"unprofiled {plain[-1].seconds:.1f} s, Rafter {timed.seconds:.1f} s")
        theirs, rows = self.ncu(name, "none", *their_arguments, *self.unet(1))
        measured = len({launch.group for launch in recording.launches if launch.counters})
        print(f"{name}: Rafter measures {measured} launches, ncu {len(rows)}")
        for what, seconds in (
            ("the process", lambda timed: timed.seconds),
            ("the profiled steps", Timed.loop_seconds),
        ):
            base = statistics.median(map(seconds, plain))
            mine, other = statistics.median(map(seconds, ours)) - base, seconds(theirs) - base
            ratio = f"{other / mine:.2f} times as fast" if mine > 0 else "lost in the noise"
            print(f"  added to {what}: {mine:.1f} s against {other:.1f} s, {ratio}")

    def replay(self):
        ours = ["--method", "replay", *self.unet(1)]
        self.race("unet-replay", ours, ["--filter-mode", "per-launch-config", "-c", 1])

    def step(self):
        self.race("unet-step", ["--step", "inference", *self.unet(self.passes + 2)], [])

    def time(self):
        self.warm_up()
        command = self.unet(self.options.steps)
        nsys = "profile -t cuda,nvtx -s none --cpuctxsw none -f true -o".split()
        record = [self.options.recorder, "--set", "time", "-o", self.folder / "unet-time.rafter"]
        tools = [
            ("unprofiled", []),
            ("--set time", record),
            ("nsys", [self.options.nsys, *nsys, self.folder / "unet"]),
        ]
        for label, tool in tools * self.options.runs:
            timed = run(*tool, *command)
            print(f"{label}: {self.options.steps} steps in {timed.loop_seconds():.2f} s, ", end="")
            print(f"{timed.seconds:.1f} s in all")


def main():
    parts = "methods real training decode_under_ncu accuracy replay step time".split()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recorder", help="the rafter-record program")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--programs", nargs="+", choices=REAL, default=REAL, help="for real")
    parser.add_argument("--patience", type=int, default=200, help="seconds for ncu on decode")
    parser.add_argument("--ncu", default="ncu")
    parser.add_argument("--nsys", default="nsys")
    parser.add_argument("--steps", type=int, default=2000, help="UNet steps for --set time")
    parser.add_argument("--runs", type=int, default=3, help="how often to run all but ncu")
    parser.add_argument("--keep", help="a folder for the recordings")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(options.keep or scratch))
        for part in options.only:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
