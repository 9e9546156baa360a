"""Distances for counts and for presences."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from coursekit.distances.result import Distances
from coursekit.distances.strips import by_products, by_strips
from coursekit.tables import Table, as_counts, listing, require_counts
from coursekit.transform import row_shares


def bray_curtis(counts: Table) -> Distances:
    """Σ |difference| / the sum of the two samples' totals: 0 if identical, 1 if nothing is shared.

    >>> round(bray_curtis([[4, 1, 0], [1, 1, 2]]).between(1, 2), 3)
    0.556
    """
    counts = as_counts(counts)
    _refuse_two_empty(counts, "Bray-Curtis")
    rows = np.ascontiguousarray(counts)
    totals = rows.sum(axis=1).clip(1e-300)  # an empty sample is compared with itself too

    def strip(these: slice, those: slice) -> np.ndarray:
        shares = cdist(rows[these], rows[those], "cityblock")
        shares /= np.add.outer(totals[these], totals[those])
        shares[shares > 1 - 1e-14] = 1  # pairs that share nothing must tie, in spite of rounding
        return shares

    return by_strips(counts, "Bray-Curtis dissimilarity", strip)


def chi_square(counts: Table) -> Distances:
    """Euclidean distance between row profiles, each column weighted by 1 / its overall share.

    This is Greenacre's form, which is on the scale of a CA map.
    """
    counts = as_counts(counts)
    return by_products(weighted_profiles(counts), "Chi-square distance")


def chi_square_metric(counts: Table) -> Distances:
    """Legendre's D15, which weights by 1 / the column's total: `chi_square` / √(grand total)."""
    counts = as_counts(counts)
    points = weighted_profiles(counts) / np.sqrt(counts.to_numpy().sum())
    return by_products(points, "Chi-square metric (D15)")


def weighted_profiles(counts: pd.DataFrame) -> pd.DataFrame:
    """(profile - average) / √average: points whose Euclidean distances are chi-square distances."""
    require_counts(counts)
    totals = counts.to_numpy().sum(axis=0)
    average = totals / totals.sum()
    points = np.subtract(row_shares(counts).to_numpy(), average, order="C")
    points /= np.sqrt(np.where(average > 0, average, 1))  # found nowhere, so adds nothing
    return pd.DataFrame(points, counts.index, copy=False)


def jaccard(counts: Table) -> Distances:
    """Of the components found in either sample, the share that is found in only one."""
    counts = as_counts(counts)
    _refuse_two_empty(counts, "Jaccard")
    return _mismatches(counts, "Jaccard dissimilarity", count_joint_absences=False)


def matching(counts: Table) -> Distances:
    """Of all the components, the share that is found in one sample and not in the other."""
    return _mismatches(as_counts(counts), "Matching dissimilarity", count_joint_absences=True)


def _mismatches(counts: pd.DataFrame, name: str, count_joint_absences: bool) -> Distances:
    """A product of 0/1 rows counts what they share, and is far quicker than comparing cells."""
    ones = (counts.to_numpy() > 0).astype(np.float32, order="C")  # exact up to 2²⁴ components
    richness = ones.sum(axis=1)

    def strip(these: slice, those: slice) -> np.ndarray:
        in_both = ones[these] @ ones[those].T
        in_either = np.add.outer(richness[these], richness[those]) - in_both
        compared = ones.shape[1] if count_joint_absences else np.maximum(in_either, 1)
        return np.divide(in_either - in_both, compared, dtype=float)

    return by_strips(counts, name, strip)


def _refuse_two_empty(counts: pd.DataFrame, name: str) -> None:
    empty = counts.index[~counts.to_numpy().any(axis=1)]
    if len(empty) > 1:
        raise ValueError(
            f"Nothing was counted in samples {listing(empty)}, so the {name} dissimilarity "
            "between them is 0/0. Leave them out."
        )
