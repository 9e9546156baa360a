"""Time coursekit beside its peers, and check that they agree."""

import os
import shutil
import subprocess
import tracemalloc
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")
PATIENCE = 0.6  # seconds: a call is repeated for this long, and its best time counts

Timed = tuple[float, Any]  # seconds, and what was found


def timed(call: Callable[[], Any]) -> Timed:
    times: list[float] = []
    while sum(times) < PATIENCE or (len(times) < 3 and sum(times) < 4):
        start = perf_counter()
        answer = call()
        times.append(perf_counter() - start)
    return min(times), answer


def in_r(table: pd.DataFrame, **calls: str) -> dict[str, Timed]:
    """Time R expressions in `x`, which is the table. Starting R and reading it are not timed."""
    if not RSCRIPT or not calls:
        return {}
    with TemporaryDirectory() as folder:
        table.to_csv(Path(folder, "table.csv"))
        script = Path(__file__).with_name("peers.R")
        subprocess.run([RSCRIPT, script, str(PATIENCE), *calls.values()], cwd=folder, check=True)
        found = [np.fromfile(Path(folder, f"{n}.bin")) for n in range(1, len(calls) + 1)]
    return {f"R {name}": (run[0], run[1:]) for name, run in zip(calls, found, strict=True)}


def race(
    work: str,
    shape: tuple[int, ...],
    ours: Callable[[], Any],
    peers: Mapping[str, Timed],
    tolerance: float | None = 1e-8,
    inexact: str = "",
) -> dict[str, Any]:
    """One line of results. Answers must agree to `tolerance`, as a share of the largest value.

    The peer named `inexact` need only come within 1%.
    """
    seconds, answer = timed(ours)
    for name, (_, theirs) in peers.items() if tolerance is not None else ():
        gap = np.abs(np.ravel(theirs) - np.ravel(answer)).max() / np.abs(answer).max()
        if not gap <= (0.01 if name == inexact else tolerance):
            raise AssertionError(f"{work} of {shape} differs from {name} by {gap:.2g}.")
    del answer
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    fastest = min(peers, key=lambda name: peers[name][0], default=None)
    return {
        "work": work,
        "table": " × ".join(f"{size:,}" for size in shape),
        "ms": 1000 * seconds,
        "fastest peer": fastest or "",
        "times faster": peers[fastest][0] / seconds if fastest else None,
        "peak MB": peak / 1e6,
    }
