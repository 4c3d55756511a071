"""The rows of the benchmark: an input, Rafter's commands, and the peers that do the same work."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import inputs
import timing
from timing import Failure, Timing

# Figures that two programs must agree on, by name.
Answer = dict[str, float]
Work = Callable[[Path], tuple[Timing, Answer]]


class Missing(Exception):
    """What a row or a peer needs, and this machine lacks."""


@dataclass(frozen=True)
class Peer:
    label: str
    work: Work


@dataclass(frozen=True)
class Row:
    label: str
    file_name: str
    make: inputs.Maker
    rafter: Work
    peers: list[Peer]


def program(name: str, source: str) -> Path:
    """On the PATH, or among the programs that Nsight Compute brings."""
    if found := shutil.which(name):
        return Path(found)
    if name in ("nsys", "ncu-ui") and shutil.which("ncu"):
        return beside_ncu("ncu-ui" if name == "ncu-ui" else "host/target-linux-*/nsys")
    raise Missing(f"`{name}` on the PATH ({source})")


def beside_ncu(pattern: str) -> Path:
    folder = program("ncu", "Nsight Compute").resolve().parent
    for root in [folder, *sorted(folder.parent.glob("nsight-compute*"), reverse=True)]:
        for path in root.glob(pattern):
            return path
    raise Missing(f"`{pattern}` in Nsight Compute's folder")


@cache
def python_with(modules: str) -> str:
    for python in ("/usr/bin/python3", sys.executable):
        check = [python, "-c", f"import {modules}"]
        if not shutil.which(python):
            continue
        if subprocess.run(check, capture_output=True, check=False).returncode == 0:
            return python
    raise Missing(f"Python with {modules}")


def in_python(modules: str, *arguments: str | Path) -> tuple[Timing, Answer]:
    took = timing.run([python_with(modules), Path(__file__).with_name("peer.py"), *arguments])
    launches, total_ns = map(float, took.output.split())
    return took, {"launches": launches, "ns": total_ns}


def column_sum(table: list[dict[str, str]], column: str) -> float:
    return sum(float(row[column].replace(",", "")) for row in table)


def read_table(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def ncu_to_csv(path: Path) -> list[str | Path]:
    ncu = program("ncu", "Nsight Compute")
    return [ncu, "--import", path, "--page", "raw", "--csv", "--print-units", "base"]


def ncu_import(path: Path) -> tuple[Timing, Answer]:
    took = timing.run(ncu_to_csv(path), LC_ALL="C")
    table = csv.DictReader(io.StringIO(took.output))
    next(table)
    durations_ns = [float(row["gpu__time_duration.sum"]) for row in table]
    return took, {"launches": len(durations_ns), "ns": sum(durations_ns)}


def ncu_report(path: Path) -> tuple[Timing, Answer]:
    return in_python("sys", "read_report", beside_ncu("extras/python"), path)


def ncu_window(path: Path) -> tuple[Timing, Answer]:
    # Without a network it cannot look for updates. Its question about analytics is answered no.
    offline = [program("unshare", "util-linux"), "--map-root-user", "--net"]
    command = [*offline, program("ncu-ui", "Nsight Compute"), path]
    said = timing.run([program("ncu", "Nsight Compute"), "--version"]).output
    version = said.partition("Version ")[2].split()[0]
    home = own_home(path)
    settings = Path(home["HOME"], "NVIDIA Corporation/NVIDIA Nsight Compute.ini")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(
        "[CorePlugin.Privacy]\nCorePlugin.AllowAnalytics=false\n"
        f"AskedFor_NVIDIA%20Nsight%20Compute_{version}=HasAsked\n"
    )
    with timing.virtual_display() as display:
        return timing.run_until_idle(command, path, DISPLAY=display, **home), {}


def own_home(path: Path) -> dict[str, str]:
    """An environment in which a window neither reads nor changes the user's settings."""
    folder = path.with_name("home")
    folder.mkdir(mode=0o700, exist_ok=True)
    names = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "TMPDIR")
    return dict.fromkeys(names, str(folder))


def ncu_and_matplotlib(path: Path) -> tuple[Timing, Answer]:
    with tempfile.TemporaryDirectory() as folder:
        return in_python("pandas, matplotlib", "write_report", folder, *ncu_to_csv(path))


def nsys_stats(path: Path) -> tuple[Timing, Answer]:
    nsys = program("nsys", "Nsight Systems")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        # nsys may add indexes to the database.
        copy = shutil.copy(path, folder)
        reports = "cuda_gpu_kern_sum,nvtx_kern_sum"
        took = timing.run([nsys, "stats", "-r", reports, "-f", "csv", "-o", f"{folder}/r", copy])
        kernels = read_table(Path(folder, "r_cuda_gpu_kern_sum.csv").read_text())
        ranges = read_table(Path(folder, "r_nvtx_kern_sum.csv").read_text())
    optimizer = [row for row in ranges if row["NVTX Range"].endswith("optimizer")]
    return took, {
        "launches": column_sum(kernels, "Instances"),
        "ns": column_sum(kernels, "Total Time (ns)"),
        "ns in the optimizer's range": column_sum(optimizer, "Total Time (ns)"),
    }


def summary(rafter: Path, path: Path) -> tuple[Timing, Answer]:
    took = timing.run([rafter, "summary", path, "--format", "json"])
    result = json.loads(took.output)
    return took, {"launches": result["launches"], "ns": result["duration_ns"]}


def summary_with_ranges(rafter: Path, path: Path) -> tuple[Timing, Answer]:
    took, answer = summary(rafter, path)
    ranges = {row["name"]: row["kernel_ns"] for row in json.loads(took.output)["ranges"]}
    return took, answer | {"ns in the optimizer's range": ranges["optimizer"]}


def summary_of_job(rafter: Path, path: Path) -> tuple[Timing, Answer]:
    took, answer = summary(rafter, path)
    answer["ns"] += sum(rank["wait_ns"] for rank in json.loads(took.output)["ranks"])
    return took, answer


def window(rafter: Path, path: Path) -> tuple[Timing, Answer]:
    program("Xvfb", "Debian's xvfb")
    with timing.virtual_display() as display:
        settings = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "RAFTER_EXIT_WHEN_READY": "1"}
        return timing.run([rafter, path], **settings, **own_home(path)), {}


def window_actions(path: Path) -> str:
    """What tests/ui/window/WindowBench.cpp prints of the table, and of the timeline."""
    bench = inputs.ROOT / "build/tests/bin/WindowBench"
    with timing.virtual_display() as display:
        settings = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", **own_home(path)}
        return "\n".join(timing.run([bench, of], **settings).output for of in (path, "--timeline"))


def report(rafter: Path, path: Path) -> tuple[Timing, Answer]:
    with tempfile.TemporaryDirectory() as folder:
        took = timing.run([rafter, "report", path, "-o", folder])
        if len(os.listdir(f"{folder}/plots")) < 3:
            raise Failure("the report has fewer plots than its peer's")
        table = read_table(Path(folder, "summary.csv").read_text(encoding="utf-8-sig"))
    return took, {"ns": column_sum(table, "gpu_time_duration_ns")}


def all_rows(rafter: Path, report_file: Path) -> dict[str, Row]:
    def make_report(path: Path, scale: int) -> None:
        if not report_file.is_file():
            raise Missing("`--report FILE`, a large report from `ncu --set full`")
        program("zstd", "Debian's zstd")
        inputs.ncu_report(report_file, path, scale)

    of_report = partial(Row, file_name=report_file.stem + ".ncu-rep", make=make_report)
    return {
        "summary": of_report(
            label="`summary` of an ncu report",
            rafter=partial(summary, rafter),
            peers=[
                Peer("`ncu --import --page raw --csv`", ncu_import),
                Peer("`ncu_report`, 20 metrics", ncu_report),
            ],
        ),
        "window": of_report(
            label="the window, filled with that report",
            rafter=partial(window, rafter),
            peers=[Peer("`ncu-ui`", ncu_window)],
        ),
        "report": of_report(
            label="`report` of it",
            rafter=partial(report, rafter),
            peers=[Peer("ncu, pandas and matplotlib", ncu_and_matplotlib)],
        ),
        "trace": Row(
            "`summary` of a PyTorch trace",
            "trace.json",
            inputs.torch_trace,
            partial(summary, rafter),
            [Peer("Python's `json`, dropping events", partial(in_python, "json", "read_trace"))],
        ),
        "sqlite": Row(
            "`summary` of nsys SQLite, with ranges",
            "nsys.sqlite",
            inputs.nsys_export,
            partial(summary_with_ranges, rafter),
            [Peer("`nsys stats`, two reports", nsys_stats)],
        ),
        "job": Row(
            "`summary` of 256 ranks",
            "job",
            inputs.job,
            partial(summary_of_job, rafter),
            [Peer("Python's `json`, with the waits", partial(in_python, "json", "read_job"))],
        ),
        "csv": Row(
            "`summary` of a raw CSV",
            "raw.csv",
            inputs.raw_csv,
            partial(summary, rafter),
            [Peer("pandas, 20 columns", partial(in_python, "pandas", "read_csv"))],
        ),
    }
