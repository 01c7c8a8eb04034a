"""Stopwatches, and the one way in which results are printed."""

import subprocess
import sys
import time
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

SIXHOP = (sys.executable, "-m", "sixhop")


class Run(NamedTuple):
    seconds: float
    peak_gb: float  # Of the process's own memory, without mapped files or the page cache.


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def each_microseconds(
    function: Callable[..., object], calls: Iterable[Sequence[Any]]
) -> np.ndarray:
    times = []
    for arguments in calls:
        start = time.perf_counter_ns()
        function(*arguments)
        times.append(time.perf_counter_ns() - start)
    return np.array(times) / 1000


def run(*command: object, statuses: Container[int] = (0,)) -> Run:
    """Run a command to its end, sampling its memory from Linux's /proc."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    while True:
        peak = max(peak, proc_field(process.pid, "status", "RssAnon") * 1024)
        try:
            status = process.wait(0.005 if time.perf_counter() - start < 2 else 0.05)
        except subprocess.TimeoutExpired:
            continue
        if status not in statuses:
            raise subprocess.CalledProcessError(status, process.args)
        return Run(time.perf_counter() - start, peak / 1e9)


def proc_field(process: int, file: str, field: str) -> int:
    with Path("/proc", str(process), file).open() as lines:
        return next((int(line.split()[1]) for line in lines if line.startswith(f"{field}:")), 0)


def report(what: str, **figures: float) -> None:
    cells = (
        f"{name.replace('_', ' ')} {value:{',.3g' if value < 999 else ',.0f'}}"
        for name, value in figures.items()
    )
    print(f"{what:<44}{', '.join(cells)}", flush=True)
