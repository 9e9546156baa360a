"""Clustering, beside the libraries that it calls."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import KMeans

from benchmarks import tables
from benchmarks.race import race, timed
from coursekit import cluster, distances, transform


def run(quick: bool) -> pd.DataFrame:
    shapes = [(1500, 40), (6000, 25)][: 1 if quick else None]
    lines = [line for shape in shapes for line in _trees(tables.counts(*shape))]
    shapes = [(3000, 20), (300, 600), (40_000, 12)][: 1 if quick else None]
    lines += [_k_means(transform.hellinger(tables.counts(*shape))) for shape in shapes]
    return pd.DataFrame(lines).sort_values("work", kind="stable")


def _trees(counts: pd.DataFrame) -> Iterator[dict]:
    points, shape = transform.hellinger(counts), counts.shape

    def average(d: distances.Distances) -> pd.Series:
        return cluster.hierarchical(d, "average").heights

    for order, table in (
        ("", points),
        (", labels shuffled", points.sample(frac=1, random_state=0)),
    ):
        d = distances.euclidean(table)
        scipys = timed(partial(lambda d: linkage(d.condensed, "average")[:, 2], d))
        yield race(f"Average linkage{order}", shape, partial(average, d), {"SciPy": scipys})
    scipys = timed(lambda: linkage(np.ascontiguousarray(points), "ward")[:, 2] ** 2 / 2)
    yield race("Ward", shape, lambda: cluster.ward(points).heights, {"SciPy": scipys})
    yield race("Ward with masses", shape, lambda: cluster.ward_on_profiles(counts).heights, {})


def _k_means(points: pd.DataFrame) -> dict:
    """The same number of starts, each run until nothing moves. The starts differ."""
    theirs = timed(lambda: KMeans(6, n_init=20, tol=0, random_state=0).fit(points).inertia_)
    ours = partial(lambda: cluster.k_means(points, 6, starts=20).within_ss)
    return race("k-means, 20 starts", points.shape, ours, {"scikit-learn": theirs}, 0.01)
