"""k-means: a chosen number of groups, with no tree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from coursekit.cluster.partition import Inertia, as_points, centroids, inertia, numbered
from coursekit.tables import Table, whole_number


@dataclass(frozen=True, eq=False)
class KMeans:
    """The best grouping found, and its sums of squares."""

    _groups: pd.Series
    _centres: pd.DataFrame
    inertia: Inertia

    @property
    def groups(self) -> pd.Series:
        """Each sample's group."""
        return self._groups.copy()

    @property
    def centres(self) -> pd.DataFrame:
        """The mean of each group."""
        return self._centres.copy()

    @property
    def within_ss(self) -> float:
        """The sum of squared distances from the samples to their own centres."""
        return self.inertia.within

    def __repr__(self) -> str:
        sizes = ", ".join(map(str, self._groups.value_counts().sort_index()))
        return f"k-means with groups of {sizes} samples\nSum of squares: {self.inertia}"


def k_means(table: Table, groups: int, starts: int = 100, seed: int = 0) -> KMeans:
    """Give each sample to its nearest centre, move the centres to the means, and repeat.

    Where that ends depends on where it starts, so the best of many starts is kept.
    The same table and seed give the same groups, in any order of the rows.
    """
    from sklearn import cluster  # slow to import, and only needed here
    from threadpoolctl import threadpool_limits

    table = as_points(table, "k-means")
    distinct = len(table.drop_duplicates())
    random = np.random.default_rng(whole_number(seed, "The seed", 0))
    search = cluster.KMeans(
        n_clusters=whole_number(groups, "The number of groups", 1, distinct),
        n_init=whole_number(starts, "The number of starts", 1),
        # scikit-learn's own way of drawing starts may change from one version to the next.
        init=lambda points, count, random_state: _spread_out(points, count, random),
        tol=0,  # stop only when no sample changes group
    )
    # Starts are drawn by row number, so sort the rows to make their order irrelevant.
    order = np.lexsort(table.to_numpy().T)
    # On a smaller table, rounds are so short that threads mostly wait for each other.
    with threadpool_limits(1 if table.size < 200_000 else None):
        found = search.fit_predict(table.to_numpy()[order])[np.argsort(order)]
    membership = numbered(found, table.index)
    return KMeans(membership, centroids(table, membership), inertia(table, membership))


def _spread_out(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """k-means++: each seed is drawn with odds of its squared distance to the nearest so far."""
    chosen = [int(random.integers(len(points)))]
    squared = np.full(len(points), np.inf)
    while len(chosen) < count:
        squared = np.minimum(squared, cdist(points[chosen[-1:]], points, "sqeuclidean")[0])
        odds = squared.cumsum()
        chosen.append(int(odds.searchsorted(random.random() * odds[-1], "right")))
    return points[chosen]
