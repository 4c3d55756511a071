"""Makes large profiles by repeating the samples. `scale` is 1 for the sizes of the targets."""

import gzip
import re
import shutil
import sqlite3
import struct
import subprocess
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "resources/samples"
Maker = Callable[[Path, int], None]


def made(folder: Path, name: str, scale: int, make: Maker) -> Path:
    """The input with this name, which is kept for later runs."""
    path = folder / f"{scale}x" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(name + ".part")
        make(unfinished, scale)
        unfinished.rename(path)
    return path


def ncu_report(source: Path, path: Path, scale: int) -> None:
    """The source unpacked, with its blocks `scale` times over."""
    with path.open("w+b") as output:
        for copy in range(scale):
            with subprocess.Popen(["zstd", "-dcf", source], stdout=subprocess.PIPE) as unpack:
                assert unpack.stdout is not None
                head = unpack.stdout.read(8)
                head += unpack.stdout.read(struct.unpack("<I", head[4:])[0])
                if copy == 0:
                    output.write(head)
                shutil.copyfileobj(unpack.stdout, output)
            if unpack.returncode != 0:
                raise subprocess.CalledProcessError(unpack.returncode, unpack.args)


def torch_trace(path: Path, scale: int, size: int = 500_000_000) -> None:
    """500 MB of the UNet's trace, each copy later than the last and with ids of its own."""
    text = gzip.decompress((SAMPLES / "unet3d.pt.trace.json.gz").read_bytes())
    start = text.index(b"[", text.index(b'"traceEvents"')) + 1
    end = text.rindex(b"}", 0, text.rindex(b"]")) + 1
    events = text[start:end]
    field = re.compile(rb'("(?:ts|id|correlation|External id)": )(\d+)')
    template = field.sub(rb"\1%d", events.replace(b"%", b"%%"))
    fields = [(int(value), key == b'"ts": ') for key, value in field.findall(events)]
    times = [value for value, is_time in fields if is_time]
    time_step = max(times) - min(times) + 1_000_000
    id_step = max(value for value, is_time in fields if not is_time) + 1
    steps = [(value, time_step if is_time else id_step) for value, is_time in fields]
    with path.open("wb") as output:
        output.write(text[:end])
        for copy in range(1, size // len(events) * scale):
            output.write(b"," + template % tuple(value + step * copy for value, step in steps))
        output.write(text[end:])


def job(path: Path, scale: int) -> None:
    """256 ranks of 20 MB: the UNet's trace, in which one kernel is renamed to an all-reduce.

    At ten times the size the files are packed, since they would take 50 GB.
    """
    path.mkdir(exist_ok=True)
    ranks = 256 * scale
    torch_trace(path / "body", 1, 20_000_000)
    body = (path / "body").read_bytes().lstrip()[1:]
    (path / "body").unlink()
    body = re.sub(rb'"name": "[^"]*nchwToNhwc[^"]*"', b'"name": "ncclDevKernel_AllReduce"', body)
    packed = subprocess.check_output(["zstd"], input=body) if scale > 1 else body
    for rank in range(ranks):
        head = b'{"distributedInfo": {"rank": %d, "world_size": %d},' % (rank, ranks)
        if scale > 1:
            head = subprocess.check_output(["zstd"], input=head)
        (path / f"rank{rank}.json").write_bytes(head + packed)


def nsys_export(path: Path, scale: int) -> None:
    """A million kernels of the transformer's training, with their calls, memsets and ranges."""
    shutil.copyfile(SAMPLES / "transformer-train.sqlite", path)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        kernels, time_step, id_step = database.execute(
            "SELECT count(*), 2 * max(end), 2 * max(correlationId) FROM CUPTI_ACTIVITY_KIND_KERNEL"
        ).fetchone()
        steps = {"start": time_step, "end": time_step, "correlationId": id_step}
        kinds = [f"CUPTI_ACTIVITY_KIND_{kind}" for kind in ("KERNEL", "RUNTIME", "MEMSET")]
        for table in [*kinds, "NVTX_EVENTS"]:
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(f"{c} + {steps[c]} * ?1" if c in steps else c for c in columns)
            database.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            database.executemany(
                f"INSERT INTO {table} SELECT {shifted} FROM first_{table}",
                [(copy,) for copy in range(1, (1_000_000 // kernels + 1) * scale)],
            )
        database.execute("UPDATE ANALYSIS_DETAILS SET stopTime = 1 << 50, duration = 1 << 50")
        database.commit()


def many_kernels(path: Path, scale: int) -> None:
    """The same export, with its launches dealt out to 5,000 kernels."""
    nsys_export(path, scale)
    first_id = 1_000_000
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        database.executemany(
            "INSERT INTO StringIds VALUES (?, ?)",
            [(first_id + n, f"void stage_{n % 50}<float, {n}>(float *)") for n in range(5000)],
        )
        database.execute(
            "UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET mangledName = NULL,"
            " demangledName = ?1 + rowid % 5000, shortName = ?1 + rowid % 5000",
            (first_id,),
        )
        database.commit()


def raw_csv(path: Path, scale: int) -> None:
    """10,000 launches of ncu's raw page, with 2,240 columns."""
    source = ROOT / "tests/data/ncu-report/kernels-before.raw-base.csv.gz"
    names, units, *rows = gzip.decompress(source.read_bytes()).splitlines(keepends=True)
    after_ids = [row[row.index(b",") :] for row in rows]
    with path.open("wb") as output:
        output.write(names + units)
        for launch in range(10_000 * scale):
            output.write(b'"%d"' % launch + after_ids[launch % len(rows)])
