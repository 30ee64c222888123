"""What a process costs. CPU time is preferred, as it depends least on what else the machine does."""

import os
import re
import resource
import statistics
import subprocess
import time
from pathlib import Path

IDLE_SHARE = 0.02


def read_cpu_seconds(process):
    """User and system time so far, over all threads."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def read_peak_mib(process):
    """The most resident memory that it has ever had."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def wait_until_idle(processes, window=3):
    """The CPU time of each, once all have worked off their backlog."""
    after = list(map(read_cpu_seconds, processes))
    while True:
        time.sleep(window)
        before, after = after, list(map(read_cpu_seconds, processes))
        if all(now - then <= window * IDLE_SHARE for then, now in zip(before, after, strict=True)):
            return after


def measure_median_cpu(commands, rounds, environment=None):
    """The commands take turns, so that noise falls on all alike."""
    times = [[_measure_cpu(command, environment) for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def _measure_cpu(command, environment):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime
