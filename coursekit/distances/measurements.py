"""Distances for measured variables."""

import numpy as np

from coursekit import transform
from coursekit.distances.result import Distances
from coursekit.distances.strips import all_pairs
from coursekit.tables import Table, Values, as_numbers, as_weights


def euclidean(table: Table, standardize: bool = False, weights: Values | None = None) -> Distances:
    """√Σ weight × (difference)², summed over the columns.

    Standardizing is the same as weighting each column by 1 / its variance.

    >>> euclidean([[0, 0], [3, 4]]).between(1, 2)
    5.0
    """
    table = transform.standardize(table) if standardize else as_numbers(table)
    name = "Standardized Euclidean distance" if standardize else "Euclidean distance"
    if weights is not None:
        table = table * np.sqrt(as_weights(weights, table.columns, "weights"))
        name = "Weighted Euclidean distance"
    return all_pairs(table, "euclidean", name)


def manhattan(table: Table) -> Distances:
    """Σ |difference|, summed over the columns: the city-block distance."""
    return all_pairs(as_numbers(table), "cityblock", "Manhattan distance")


def correlation(table: Table) -> Distances:
    """√(2 (1 - r)) between the table's *columns*: 0 when r = 1, and 2 when r = -1.

    It is the Euclidean distance between variables that are centred and of length 1.
    """
    standardized = transform.standardize(table)
    unit_length = standardized / np.sqrt(len(standardized) - 1)
    return all_pairs(unit_length.T, "euclidean", "Correlation distance")
