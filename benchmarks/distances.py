"""Distances between many samples."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from benchmarks import tables
from benchmarks.race import in_r, race, timed
from coursekit import distances

COUNTS = [(1500, 120, 0.1), (1500, 15, 0.3), (1600, 900, 0.03), (5000, 40, 0.2)]
MIXED = [(1500, 8, 3, 0), (1700, 30, 10, 0.05), (5000, 4, 4, 0)]


def run(quick: bool) -> pd.DataFrame:
    return pd.DataFrame([*_counts(quick), *_gower(quick)]).sort_values("work", kind="stable")


def _ours(measure: Callable, table: pd.DataFrame) -> np.ndarray:
    return measure(table).condensed


def _bray_curtis(counts: pd.DataFrame) -> np.ndarray:
    return pdist(np.ascontiguousarray(counts, dtype=float), "braycurtis")


def _jaccard(counts: pd.DataFrame) -> np.ndarray:
    return pdist(np.ascontiguousarray(counts) > 0, "jaccard")


def _chi_square(counts: pd.DataFrame) -> np.ndarray:
    x = np.ascontiguousarray(counts, dtype=float)
    return pdist(x / x.sum(axis=1, keepdims=True) / np.sqrt(x.sum(axis=0) / x.sum()))


def _counts(quick: bool) -> Iterator[dict]:
    measures = {
        "Bray-Curtis": (distances.bray_curtis, _bray_curtis, "vegdist(x)"),
        "Jaccard": (distances.jaccard, _jaccard, "vegdist(x, 'jaccard', binary = TRUE)"),
        "Chi-square": (distances.chi_square, _chi_square, "vegdist(x, 'chisq')"),
    }
    for samples, components, width in COUNTS[: 1 if quick else None]:
        counts = tables.counts(samples, components, width)
        for name, (ours, scipys, vegans) in measures.items():
            peers = in_r(counts, vegdist=vegans) | {"pdist": timed(partial(scipys, counts))}
            yield race(name, counts.shape, partial(_ours, ours, counts), peers)


def _gower(quick: bool) -> Iterator[dict]:
    for recipe in MIXED[: 1 if quick else None]:
        mixed = tables.mixed(*recipe)
        peers = in_r(mixed, daisy="daisy(x, 'gower')")
        yield race("Gower", mixed.shape, partial(_ours, distances.gower, mixed), peers)
