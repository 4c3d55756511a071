"""peer.py NAME ARGS: what people write in Python today. Prints the launches and their total ns.

Each function imports what it needs, since the import is part of its time.
"""

import sys
from typing import Any

DURATION = "gpu__time_duration.sum"
TENSOR = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active"
BANDWIDTH = "dram__bytes.sum.per_second"
OCCUPANCY = "sm__warps_active.avg.pct_of_peak_sustained_active"
STALLS = [
    f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio"
    for reason in (
        "barrier", "branch_resolving", "dispatch_stall", "drain", "imc_miss", "lg_throttle",
        "long_scoreboard", "math_pipe_throttle", "membar", "mio_throttle", "no_instruction",
        "short_scoreboard", "wait",
    )
]  # fmt: skip
TWENTY_METRICS = [
    DURATION,
    TENSOR,
    BANDWIDTH,
    OCCUPANCY,
    "dram__bytes_read.sum",
    "dram__bytes_write.sum",
    "lts__throughput.avg.pct_of_peak_sustained_elapsed",
    *STALLS,
]


def read_report(module_folder: str, path: str) -> tuple[int, float]:
    sys.path.insert(0, module_folder)
    import ncu_report

    rows = []
    for replay in ncu_report.load_report(path):
        for action in replay:
            metrics = [action.metric_by_name(name) for name in TWENTY_METRICS]
            rows.append([None if metric is None else metric.as_double() for metric in metrics])
    return len(rows), sum(row[0] or 0 for row in rows)


def by_kernel(source: Any) -> Any:
    import pandas

    wanted = {"Kernel Name", *TWENTY_METRICS}
    table = pandas.read_csv(
        source, usecols=lambda name: name in wanted, skiprows=[1], thousands=","
    )
    groups = table.groupby("Kernel Name")
    kernels = groups.mean(numeric_only=True)
    kernels[DURATION] = groups[DURATION].sum()
    kernels["launches"] = groups.size()
    return kernels.sort_values(DURATION, ascending=False)


def read_csv(path: str) -> tuple[int, float]:
    kernels = by_kernel(path)
    return kernels["launches"].sum(), kernels[DURATION].sum()


def write_report(folder: str, *ncu_command: str) -> tuple[int, float]:
    import io
    import subprocess

    from matplotlib.figure import Figure

    kernels = by_kernel(io.BytesIO(subprocess.check_output(ncu_command)))
    kernels.to_csv(f"{folder}/summary.csv")
    top = kernels.head(20).rename(index=lambda name: name[:40])
    figures = [Figure(figsize=(10, 6), dpi=150) for _ in range(3)]
    areas = 2000 * top[DURATION] / top[DURATION].sum()
    figures[0].subplots().scatter(top[BANDWIDTH], top[TENSOR], s=areas, c=top[OCCUPANCY])
    top.filter(STALLS).plot.barh(stacked=True, ax=figures[1].subplots())
    top[OCCUPANCY].plot.barh(ax=figures[2].subplots())
    for number, figure in enumerate(figures):
        figure.savefig(f"{folder}/plot-{number}.png")
    return kernels["launches"].sum(), kernels[DURATION].sum()


def read_trace(path: str) -> tuple[int, float]:
    import json

    kernels: dict[str, list[float]] = {}

    def keep_kernel(event: dict[str, Any]) -> None:
        if event.get("cat") == "kernel":
            kernels.setdefault(event["name"], []).append(event["dur"])

    with open(path, encoding="utf-8") as file:
        json.load(file, object_hook=keep_kernel)
    return sum(map(len, kernels.values())), 1000 * sum(map(sum, kernels.values()))


def read_job(folder: str) -> tuple[int, float]:
    """Gives the sum of all ranks' waits with the kernel time."""
    import json
    from pathlib import Path

    launches, total_us, collectives = 0, 0.0, []
    for path in Path(folder).iterdir():
        events = json.loads(path.read_bytes())["traceEvents"]
        kernels = sorted((e for e in events if e.get("cat") == "kernel"), key=lambda e: e["ts"])
        launches += len(kernels)
        total_us += sum(kernel["dur"] for kernel in kernels)
        collectives.append([k["dur"] for k in kernels if k["name"].startswith("nccl")])
    wait_us = sum(sum(each) - len(each) * min(each) for each in zip(*collectives, strict=True))
    return launches, 1000 * (total_us + wait_us)


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
