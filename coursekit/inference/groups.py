"""Do groups of samples differ, by any distance?"""

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from coursekit.distances.result import Distances, require_distances
from coursekit.inference.result import PermutationTest
from coursekit.inference.shuffling import BATCH, orders, pseudo_f
from coursekit.tables import Values, as_groups


def permanova(
    d: Distances,
    groups: Values,
    *,
    along: Values | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> PermutationTest:
    """Analysis of variance from distances alone, with F judged by shuffling the groups' labels.

    A set of samples has a sum of squares of Σ d² over its pairs, divided by its size. For samples
    from a section, core or transect, give their heights as `along`: the labels are then shifted,
    and not shuffled. F also reacts to groups that differ only in spread: look at `spreads`.

    >>> from coursekit.distances import euclidean
    >>> worms = euclidean([[1], [2], [3], [4], [6], [8]])
    >>> round(permanova(worms, ["mud"] * 3 + ["sand"] * 3).statistic, 6)
    9.6
    """
    squares, members = _squares_and_members(d, groups)
    n, k = members.shape
    if not 1 < k < n:
        raise ValueError(
            f"PERMANOVA needs two or more groups, and more samples than groups. There are {k} "
            f"for {n} samples. For a measured variable, use inference.cca_test."
        )
    if not squares.any():
        raise ValueError("Every distance is 0, so there are no differences to explain.")
    total = squares.sum() / (2 * n)
    weights = (members / np.sqrt(2 * members.sum(axis=0))).T  # 2, as the square has each pair twice

    def between(order: np.ndarray) -> np.ndarray:
        moved = weights[:, order].reshape(-1, n)
        within = np.einsum("gi,gi->g", moved @ squares, moved)
        return total - within.reshape(k, -1).sum(axis=0)

    observed = between(np.arange(n)[None])
    # Each batch reads all the distances once, so a large matrix needs many orders at a time.
    size = min(n * k, max(BATCH * k // 256, 1))
    null = np.concatenate([between(o) for o in orders(d.labels, along, permutations, seed, size)])
    return PermutationTest(
        f"PERMANOVA of {n:,} samples in {k} groups ({d.name})",
        "F",
        float(pseudo_f(observed, total, k - 1, n)[0]),
        pseudo_f(null, total, k - 1, n),
        float(observed[0] / total),
        "shuffles" if along is None else "shifts",
    )


def spreads(d: Distances, groups: Values) -> pd.Series:
    """Each sample's distance from the centroid of its own group.

    Distances that no map can hold, such as Bray-Curtis, can make a square negative. That counts
    as 0, as in vegan's `betadisper(d, groups, type="centroid")`.
    """
    squares, members = _squares_and_members(d, groups)
    shares = members / members.sum(axis=0)
    to_members = squares @ shares  # each sample's mean squared distance to each group's samples
    to_centroids = to_members - (shares * to_members).sum(axis=0) / 2
    own = (to_centroids * members).sum(axis=1)
    return pd.Series(np.sqrt(own.clip(0)), d.labels, name="Distance from the group's centroid")


def _squares_and_members(d: Distances, groups: Values) -> tuple[np.ndarray, np.ndarray]:
    """The squared distances, and a column of 0 and 1 for each group that has a sample."""
    require_distances(d)
    numbers, names = pd.factorize(as_groups(groups, d.labels, exact=False))
    squares = squareform(d.condensed)
    return np.square(squares, out=squares), 1.0 * (numbers[:, None] == np.arange(len(names)))
