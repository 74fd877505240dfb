"""Times commands and calls, and watches the memory of a whole process tree."""

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float  # Of all its processes. It says more than `seconds` on a busy machine.

    @staticmethod
    def median(costs: list["Cost"]) -> "Cost":
        return Cost(*map(statistics.median, zip(*costs, strict=True)))


def run(
    command: list[str], folder: Path, stdin: str = "", *, may_find_faults: bool = False
) -> Cost:
    started, cpu = time.perf_counter(), _cpu_of_children()
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)
    if done.returncode and not (may_find_faults and done.stdout):
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Cost(time.perf_counter() - started, _cpu_of_children() - cpu)


def cost_in(pid: int, call: Callable[..., object], *arguments: object) -> Cost:
    """Time a call, with the CPU that a running process spends on it. Linux only."""
    started, cpu = time.perf_counter(), _cpu_of(pid)
    call(*arguments)
    return Cost(time.perf_counter() - started, _cpu_of(pid) - cpu)


def _cpu_of(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def median_cost(
    command: list[str], folder: Path, times: int, before: Callable[[], object] | None = None
) -> Cost:
    costs = []
    for _ in range(times):
        if before:
            before()
        costs.append(run(command, folder))
    return Cost.median(costs)


def median_call(call: Callable[[Any], object], arguments: Iterable[Any]) -> float:
    seconds = []
    for argument in arguments:
        started = time.perf_counter()
        call(argument)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def peak_megabytes(command: list[str], folder: Path) -> float:
    """Run a command, and return the most that its processes had resident together."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, resident_megabytes(process.pid))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed.")
    return peak


def resident_megabytes(pid: int) -> float:
    """Linux only."""
    try:
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 1e6
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for task in tasks for child in task.read_text().split()]
    except (OSError, IndexError):
        return 0
    return own + sum(map(resident_megabytes, children))


def disk_megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
