"""The tree that hierarchical clustering builds, and how to cut it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cophenet, fcluster, leaves_list

from coursekit.cluster.partition import numbered
from coursekit.distances import Distances
from coursekit.tables import warn, whole_number

DIGITS = re.compile(r"\d+")
SAME_HEIGHT = 1e-9  # heights this close, relative to their size, differ only by rounding


def label_order(labels: pd.Index) -> np.ndarray:
    """The positions of the samples when sorted by label, with s2 before s10.

    Of two equally close pairs the first is merged. Building every tree in this order stops
    the order of a table's rows from deciding which pair that is.
    """
    padded = [DIGITS.sub(lambda run: run[0].zfill(20), str(label)) for label in labels.tolist()]
    return np.argsort(padded, kind="stable")


def in_table_order(merges: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Renumber the samples in merges that were found in `label_order`."""
    nodes = np.concatenate([order, len(order) + np.arange(len(merges))])
    return np.column_stack([nodes[merges[:, :2].astype(int)], merges[:, 2:]])


@dataclass(frozen=True, eq=False)
class Tree:
    """The merges that join the samples, from the lowest to the highest.

    `linkage_matrix` is in SciPy's format: the two nodes joined, the height, and the size.
    """

    method: str
    height_name: str
    labels: pd.Index
    linkage_matrix: np.ndarray

    def __post_init__(self) -> None:
        self.linkage_matrix.flags.writeable = False

    @property
    def heights(self) -> pd.Series:
        """The height of each merge, numbered from 1."""
        merges = pd.RangeIndex(1, len(self.labels), name="merge")
        return pd.Series(self.linkage_matrix[:, 2], merges, name="height", copy=True)

    @property
    def leaves(self) -> pd.Index:
        """The samples in the order in which the tree is drawn."""
        return self.labels[leaves_list(self.linkage_matrix)]

    def merges(self) -> pd.DataFrame:
        """Which samples each merge brings together, and at what height."""
        members: list[tuple[Hashable, ...]] = [(label,) for label in self.labels.tolist()]
        pairs = []
        for first, second in self.linkage_matrix[:, :2].astype(int):
            pairs.append((members[first], members[second]))
            members.append(members[first] + members[second])
        return pd.DataFrame(pairs, self.heights.index, ["first", "second"]).join(self.heights)

    def cophenetic(self) -> Distances:
        """The distances that the tree shows: for each pair, the height at which they first meet."""
        return Distances("Height in the tree", self.labels, cophenet(self.linkage_matrix.copy()))

    def height_for(self, groups: int) -> float:
        """Where to draw the cut that leaves so many groups: midway between two merges."""
        samples, heights = len(self.labels), self.linkage_matrix[:, 2]
        made = samples - whole_number(groups, "The number of groups", 1, samples)
        levels = np.concatenate([[0], heights, heights[-1:]])
        return float(levels[made : made + 2].mean())

    def cut(self, groups: int | None = None, height: float | None = None) -> pd.Series:
        """Each sample's group, for a number of groups or for a cut just above a height."""
        heights, samples = self.linkage_matrix[:, 2], len(self.labels)
        if (groups is None) == (height is None):
            raise ValueError("Say where to cut in one way: groups=3, or height=0.5.")
        if height is None:
            made = samples - whole_number(groups, "The number of groups", 1, samples)
            if 0 < made < len(heights) and heights[made] <= heights[made - 1] * (1 + SAME_HEIGHT):
                warn(
                    f"Merges {made} and {made + 1} tie at height {heights[made]:.4g}, "
                    f"so another division into {groups} groups is just as good."
                )
        elif height >= 0:
            made = int((heights <= height * (1 + SAME_HEIGHT)).sum())
        else:
            raise ValueError(f"The height of a cut must be 0 or more, not {height}.")
        # Cutting by merge number and not by height gives the groups asked for even in a tie.
        by_number = self.linkage_matrix.copy()
        by_number[:, 2] = np.arange(1, samples)
        return numbered(fcluster(by_number, made, "distance"), self.labels)

    def __repr__(self) -> str:
        highest = ", ".join(f"{height:.4g}" for height in self.heights.iloc[::-1].head(6))
        return (
            f"{self.method} of {len(self.labels):,} items\n"
            f"{self.height_name} at the highest merges: {highest}"
        )
