"""The result that every distance function returns."""

from collections.abc import Hashable
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from coursekit.tables import (
    Table,
    as_numbers,
    is_distance_matrix,
    require_labels,
    require_samples,
)

MOST_SAMPLES = 30_000  # 450 million pairs, 3.6 GB
SHOWN = 12


@dataclass(frozen=True, eq=False)
class Distances:
    """A distance for every pair of samples.

    `condensed` lists each pair once, in SciPy's order: 1-2, 1-3, ..., 2-3, ...
    """

    name: str
    labels: pd.Index
    condensed: np.ndarray

    def __post_init__(self) -> None:
        self.condensed.flags.writeable = False

    @property
    def matrix(self) -> pd.DataFrame:
        """The square table of distances, made afresh each time."""
        return pd.DataFrame(squareform(self.condensed), self.labels, self.labels, copy=False)

    def between(self, first: Hashable, second: Hashable) -> float:
        """The distance between two samples, given by label."""
        require_labels((first, second), self.labels)
        i, j = sorted([self.labels.get_loc(first), self.labels.get_loc(second)])
        return float(self.condensed[_row_starts(len(self.labels))[i] + j]) if i != j else 0.0

    def _heading(self) -> str:
        shown = f" (the first {SHOWN} are shown)" if len(self.labels) > SHOWN else ""
        return f"{self.name} between {len(self.labels):,} items{shown}"

    def _corner(self) -> pd.DataFrame:
        labels = self.labels[:SHOWN]
        return pd.DataFrame([[self.between(a, b) for b in labels] for a in labels], labels, labels)

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self._corner().to_string(float_format='{:.3f}'.format)}"

    def _repr_html_(self) -> str:
        table = self._corner().to_html(float_format="{:.3f}".format, border=0)
        return f'<div class="tex2jax_ignore mathjax_ignore">{escape(self._heading())}{table}</div>'


def from_matrix(matrix: Table, name: str = "Distance") -> Distances:
    """Wrap a square table of distances that you computed yourself."""
    matrix = as_numbers(matrix)
    require_samples(matrix, name)
    if set(matrix.index) == set(matrix.columns):
        matrix = matrix[matrix.index]
    if not is_distance_matrix(matrix):
        raise ValueError(
            "This is not a table of distances, which is square and symmetric, with 0 on its "
            "diagonal and nothing negative. If it holds data, choose a distance first, "
            "such as distances.bray_curtis(counts)."
        )
    return Distances(name, matrix.index, squareform(matrix.to_numpy(), checks=False).clip(0))


def check_size(table: pd.DataFrame) -> None:
    """Refuse a table with no pairs, or with more pairs than a computer's memory will hold."""
    require_samples(table, "A distance")
    if len(table) > MOST_SAMPLES:
        raise ValueError(
            f"Distances between {len(table):,} samples would need {4e-9 * len(table) ** 2:,.0f} GB;"
            f" the limit is {MOST_SAMPLES:,} samples. Take a subset, or use cluster.k_means or "
            "ordination.ca, which need no distance matrix."
        )


def reordered(distances: Distances, order: np.ndarray) -> np.ndarray:
    """`condensed` for the samples at these positions, without making the square matrix."""
    if (np.diff(order) > 0).all():
        return distances.condensed
    condensed, starts, end = np.empty_like(distances.condensed), _row_starts(len(order)), 0
    for place, sample in enumerate(order):
        later = order[place + 1 :]
        pairs = starts[np.minimum(sample, later)] + np.maximum(sample, later)
        end += len(later)
        condensed[end - len(later) : end] = distances.condensed[pairs]
    return condensed


def _row_starts(samples: int) -> np.ndarray:
    """The distance between samples i < j lies in `condensed` at this array's [i] + j."""
    i = np.arange(samples)
    return i * samples - i * (i + 3) // 2 - 1


def require_distances(*given: object) -> None:
    """Refuse a table of data, or a square matrix, where a result is needed."""
    for value in given:
        if not isinstance(value, Distances):
            raise ValueError(
                f"This is a {type(value).__name__}. Give the result of a distance function, "
                "such as distances.bray_curtis(counts), or of distances.from_matrix(table)."
            )
