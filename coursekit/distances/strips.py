"""Fill in the distances of a large table strip by strip, on all cores, with no square matrix."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from coursekit.distances.result import Distances, check_size
from coursekit.tables import in_threads

HEIGHT = 48  # samples in a strip: enough to be worth a call, few enough to stay in the cache
LARGE = 300  # with fewer samples than this, threads cost more than they save

Strip = Callable[[slice, slice], np.ndarray]


def by_strips(table: pd.DataFrame, name: str, strip: Strip) -> Distances:
    """`strip(these, those)` gives the table of distances between two runs of samples."""
    check_size(table)
    samples = len(table)
    condensed = np.empty(samples * (samples - 1) // 2)

    def fill(first: int, height: int = HEIGHT) -> None:
        rows = strip(slice(first, first + height), slice(first, samples))
        start = first * samples - first * (first + 1) // 2
        later = [row[number + 1 :] for number, row in enumerate(rows)]
        np.concatenate(later, out=condensed[start : start + sum(map(len, later))])

    if samples < LARGE:
        fill(0, samples)
    else:
        in_threads(fill, range(0, samples, HEIGHT))
    return Distances(name, table.index, condensed)


def all_pairs(table: pd.DataFrame, metric: str, name: str) -> Distances:
    """Apply one of SciPy's metrics to every pair of rows."""
    # pandas stores tables by column, and SciPy is several times faster along stored rows.
    rows = np.ascontiguousarray(table)
    return by_strips(table, name, lambda these, those: cdist(rows[these], rows[those], metric))


def by_products(centred: pd.DataFrame, name: str) -> Distances:
    """Euclidean distances from |x - y|² = |x|² + |y|² - 2 x·y, as matrix products are so quick."""
    if len(centred) < LARGE:
        return all_pairs(centred, "euclidean", name)
    rows = np.ascontiguousarray(centred)
    lengths = np.einsum("ij,ij->i", rows, rows)

    def strip(these: slice, those: slice) -> np.ndarray:
        squared = (-2 * rows[these]) @ rows[those].T
        squared += np.add.outer(lengths[these], lengths[those])
        # For close pairs the subtraction loses digits, so measure those directly.
        is_close = squared < 1e-3 * lengths[these, None]
        for row in np.flatnonzero(is_close.sum(axis=1) > 1):
            close = np.flatnonzero(is_close[row])
            squared[row, close] = cdist(rows[these][[row]], rows[those][close], "sqeuclidean")
        np.fill_diagonal(squared, 0)
        return np.sqrt(squared, out=squared)

    return by_strips(centred, name, strip)
