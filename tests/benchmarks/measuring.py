"""Timing whole processes, each in a fresh interpreter."""

import os
import statistics
import subprocess
import sys
import time

from msgspec import Struct

PITCHLOAD = [sys.executable, "-m", "pitchload_desktop"]
SEED = int(os.environ.get("BENCHMARK_SEED", "2027"))
"""Of the invented data. everything.py passes its own on to the scripts that it runs."""


class Run(Struct, frozen=True):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def measure(*command):
    """Peak memory is the process's own, as Linux reports it."""
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    seconds = time.perf_counter() - started
    return Run(seconds, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime)


def python(code, *arguments):
    return measure(sys.executable, "-c", code, *arguments)


def median_of(repeats, *jobs):
    """Each job's median, with the jobs taking turns so that they meet the same conditions."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [statistics.median(results) for results in zip(*rounds, strict=True)]


def show(what, value):
    print(f"{what:<65} {value}", flush=True)
