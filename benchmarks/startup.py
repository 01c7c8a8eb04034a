"""What one run of the command costs."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.measure import SIXHOP, proc_field, report, run, seconds
from sixhop import Graph

RUNS = 15
BARE_SCRIPT = """\
import numba

@numba.njit(cache=True)
def double(number):
    return 2 * number

double(1)
"""


@click.command()
def startup() -> None:
    """Time `sixhop path` beside a script that only loads one cached kernel."""
    query = (*SIXHOP, "path", "Chuck Norris", "Computer programming", "-g", "sample")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        report("first run, compiling", seconds=run(*query).seconds)
        script = Path(folder, "bare.py")
        script.write_text(BARE_SCRIPT)
        commands = [(sys.executable, script), query, (*SIXHOP, "--help")]
        runs = [[run(*command).seconds for command in commands] for _ in range(RUNS)]
    bare, path, help_ = map(statistics.median, zip(*runs, strict=True))
    report("bare script", seconds=bare)
    report("sixhop path", seconds=path, times_bare=path / bare)
    report("sixhop --help", seconds=help_)


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.argument("source")
@click.argument("target")
def cold(file: Path, source: str, target: str) -> None:
    """Time opening FILE and one query, after dropping it from the page cache."""
    Graph.open("sample").path("Rome", "Murder")  # Loads the kernels.
    with file.open("rb") as opened:
        os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    before = proc_field(os.getpid(), "io", "read_bytes")
    elapsed = seconds(lambda: Graph.open(file).path(source, target))
    read = proc_field(os.getpid(), "io", "read_bytes") - before
    report(
        "cold query",
        milliseconds=1000 * elapsed,
        MB_read=read / 1e6,
        MB_in_file=file.stat().st_size / 1e6,
    )
