"""Ward's clustering, in which samples may have masses."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet, linkage
from scipy.spatial.distance import cdist

from coursekit.cluster.partition import as_masses, as_points
from coursekit.cluster.tree import Tree, in_table_order, label_order
from coursekit.distances.counts import weighted_profiles
from coursekit.distances.result import check_size
from coursekit.tables import Table, Values, as_counts, whole_number

METHOD = "Ward clustering"
Merge = tuple[float, int, int]  # the inertia added, and one sample from each of the two groups


def ward(table: Table, masses: Values | None = None) -> Tree:
    """At each step, join the two groups whose merging adds least to the inertia within groups.

    A height is that addition, m₁m₂ / (m₁ + m₂) × (distance between centroids)², so the heights
    add up to the total inertia. With the default masses of 1 it is a sum of squares.

    >>> ward([[0], [1], [5]]).heights.round(6).tolist()
    [0.5, 13.5]
    """
    table = as_points(table, "Ward's method")
    return _tree(table, as_masses(masses, table.index).to_numpy())


def ward_on_profiles(counts: Table) -> Tree:
    """Ward's method with the chi-square distance and CA's masses: heights sum to CA's inertia."""
    counts = as_counts(counts)
    totals = counts.to_numpy().sum(axis=1)
    return _tree(weighted_profiles(counts), totals / totals.sum())


def inertia_by_groups(tree: Tree, most: int = 10) -> pd.DataFrame:
    """How a Ward tree splits the inertia when it is cut into 1, 2, ... `most` groups.

    "gain" is what the last group took from within to between: the height of the merge undone.

    >>> inertia_by_groups(ward([[0], [1], [5]]))["within"].round(6).tolist()
    [14.0, 0.5, 0.0]
    """
    if tree.method != METHOD:
        raise ValueError(
            f"Only Ward's heights are inertias, and this tree is by {tree.method.lower()}. "
            "Use cluster.inertia(table, tree.cut(groups=3)) for any other tree."
        )
    heights = tree.heights.to_numpy()
    if not heights.any():
        raise ValueError("The samples are all alike, so there is no inertia to split.")
    gain = np.append(0, heights[::-1])
    split = {
        "within": np.append(0, heights).cumsum()[::-1],
        "between": gain.cumsum(),
        "percent between": 100 * gain.cumsum() / gain.sum(),
        "gain": gain,
    }
    groups = pd.RangeIndex(1, len(gain) + 1, name="groups")
    return pd.DataFrame(split, groups).head(whole_number(most, "The most groups", 1))


def _tree(table: pd.DataFrame, masses: np.ndarray) -> Tree:
    check_size(table)
    order = label_order(table.index)
    points, masses = np.ascontiguousarray(table.to_numpy()[order]), masses[order]
    if (masses == masses[0]).all():
        merges = linkage(points, "ward")
        merges[:, 2] = masses[0] * merges[:, 2] ** 2 / 2  # SciPy's height is √(2 × the addition)
    else:
        merges = _linkage_matrix(_nearest_neighbour_chain(points, masses))
    return Tree(METHOD, "Inertia added", table.index, in_table_order(merges, order))


def _nearest_neighbour_chain(centroids: np.ndarray, masses: np.ndarray) -> list[Merge]:
    """Walk from group to cheapest partner until two groups choose each other, and merge those.

    This finds the same merges as searching every pair at every step, in n² time and not n³.
    """
    merged_away = np.zeros(len(masses), dtype=bool)
    merges: list[Merge] = []
    chain: list[int] = []
    while len(merges) < len(masses) - 1:
        chain = chain or [int(merged_away.argmin())]
        last = chain[-1]
        squared = cdist(centroids[last : last + 1], centroids, "sqeuclidean")[0]
        costs = masses * masses[last] / (masses + masses[last]) * squared
        costs[merged_away] = costs[last] = np.inf
        if len(chain) == 1 or costs.min() < costs[chain[-2]]:
            chain.append(int(costs.argmin()))
            continue
        pair = [chain.pop(), chain.pop()]
        merges.append((costs[pair[1]], pair[0], pair[1]))
        centroids[last] = masses[pair] @ centroids[pair] / masses[pair].sum()
        masses[last] = masses[pair].sum()
        merged_away[pair[1]] = True
    return merges


def _linkage_matrix(merges: list[Merge]) -> np.ndarray:
    """Sort the merges by height, and number the nodes as SciPy does."""
    samples = len(merges) + 1
    groups, node = DisjointSet(range(samples)), list(range(samples))
    rows: list[list[float]] = []
    for height, first, second in sorted(merges, key=lambda merge: merge[0]):
        children = sorted([node[groups[first]], node[groups[second]]])
        groups.merge(first, second)
        node[groups[first]] = samples + len(rows)
        rows.append([*children, height, groups.subset_size(first)])
    return np.array(rows, dtype=float)
