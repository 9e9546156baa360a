"""The result of an ordination whose axes share out a total: the inertia, or the variance."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from coursekit.ordination.configuration import Configuration
from coursekit.ordination.supplementary import new_points
from coursekit.tables import Table, Values, choose, whole_number

SCALINGS = ("principal", "standard")


@dataclass(frozen=True, eq=False)
class Cloud:
    """The rows of a table, or its columns, as points with masses."""

    labels: pd.Index
    masses: np.ndarray
    standard: np.ndarray  # coordinates whose mass-weighted squares add up to 1 on each axis
    squared_distances: np.ndarray  # from the centre, in all dimensions


@dataclass(frozen=True, eq=False, repr=False)
class Ordination(Configuration):
    """Axes in order of importance, and where each row and column lies on them.

    Tables have one column per axis, numbered from 1. In "principal" coordinates the points spread
    along an axis as much as its eigenvalue says. In "standard" coordinates every axis has a
    spread of 1: principal = standard × √eigenvalue.
    """

    spread_name: ClassVar[str]  # what the eigenvalues measure: "inertia"

    total_inertia: float
    _eigenvalues: np.ndarray
    _rows: Cloud
    _columns: Cloud
    _left_out: tuple = field(default=(), kw_only=True)  # the labels of empty rows and columns

    @property
    def axes(self) -> pd.RangeIndex:
        """The numbers of the axes."""
        return pd.RangeIndex(1, len(self._eigenvalues) + 1, name="axis")

    @property
    def eigenvalues(self) -> pd.Series:
        """The inertia (in PCA, the variance) along each axis."""
        return pd.Series(self._eigenvalues, self.axes, name="eigenvalue", copy=True)

    @property
    def percent(self) -> pd.Series:
        """Each eigenvalue as a percentage of the total inertia, however few axes were computed."""
        return (100 * self.eigenvalues / self.total_inertia).rename("percent")

    def rows(self, scaling: str = "principal") -> pd.DataFrame:
        """The coordinates of the samples."""
        return self._scaled(self._rows.standard, self._rows.labels, scaling)

    def columns(self, scaling: str = "principal") -> pd.DataFrame:
        """The coordinates of the components."""
        return self._scaled(self._columns.standard, self._columns.labels, scaling)

    def masses(self, side: str = "rows") -> pd.Series:
        """The weight of each of the "rows" or "columns". In CA, its share of the grand total."""
        cloud = self._cloud(side)
        return pd.Series(cloud.masses, cloud.labels, name="mass", copy=True)

    def contributions(self, side: str = "rows") -> pd.DataFrame:
        """The share of each axis that each of the "rows" or "columns" makes. Axes add up to 1."""
        cloud = self._cloud(side)
        return pd.DataFrame(cloud.masses[:, None] * cloud.standard**2, cloud.labels, self.axes)

    def quality(self, side: str = "rows") -> pd.DataFrame:
        """The share of each point's squared distance from the centre that each axis shows.

        These are squared cosines. A point at the very centre has no direction, and gets 0.
        """
        cloud = self._cloud(side)
        at_centre = cloud.masses * cloud.squared_distances <= 1e-24 * self.total_inertia
        whole = np.where(at_centre, np.inf, cloud.squared_distances)
        shown = cloud.standard**2 * self._eigenvalues
        return pd.DataFrame(shown / whole[:, None], cloud.labels, self.axes)

    def summary(self, side: str = "columns", axes: int = 2) -> pd.DataFrame:
        """Each point's mass, share of the inertia and quality on the first axes, as in R's `ca`."""
        cloud = self._cloud(side)
        shown = self.axes[: whole_number(axes, "The number of axes", 1)]
        principal = self._scaled(cloud.standard, cloud.labels, "principal")
        inertias = pd.Series(cloud.masses * cloud.squared_distances, cloud.labels)
        table = {
            "mass": self.masses(side),
            f"share of {self.spread_name}": inertias / (self.total_inertia or np.inf),
            "quality": self.quality(side)[shown].sum(axis="columns"),
        }
        for axis in shown:
            table[f"axis {axis}"] = principal[axis]
            table[f"contribution {axis}"] = self.contributions(side)[axis]
        return pd.DataFrame(table)

    def project(self, new_rows: Table | Values, scaling: str = "principal") -> pd.DataFrame:
        """Place supplementary samples on the axes without moving them. Columns match by label."""
        table = new_points(new_rows, self._columns.labels, self._left_out)
        standard = self._place_rows(table) / np.sqrt(self._eigenvalues)
        return self._scaled(standard, table.index, scaling)

    def project_columns(
        self, new_columns: Table | Values, scaling: str = "principal"
    ) -> pd.DataFrame:
        """Place supplementary components on the axes. Samples match by label."""
        table = new_points(new_columns, self._rows.labels, self._left_out, in_columns=True)
        standard = self._place_columns(table.T) / np.sqrt(self._eigenvalues)
        return self._scaled(standard, table.index, scaling)

    def prominence(self, side: str, axes: Sequence[int]) -> pd.Series:
        """The inertia that each of the "rows" or "columns" has on these axes."""
        return self.contributions(side)[list(axes)].dot(self.eigenvalues[list(axes)])

    def axis_label(self, axis: int) -> str:
        """The axis's name and importance, for a figure."""
        self.require_axes(axis)
        return f"{self.method} axis {axis} ({self.percent[axis]:.1f}% of {self.spread_name})"

    @abstractmethod
    def _place_rows(self, table: pd.DataFrame) -> np.ndarray:
        """Principal coordinates for new rows."""

    @abstractmethod
    def _place_columns(self, table: pd.DataFrame) -> np.ndarray:
        """Principal coordinates for new columns."""

    def _reversed(self, axis: int) -> Self:
        signs = np.where(self.axes == axis, -1, 1)
        return replace(
            self,
            _rows=replace(self._rows, standard=self._rows.standard * signs),
            _columns=replace(self._columns, standard=self._columns.standard * signs),
        )

    def _cloud(self, side: str) -> Cloud:
        return self._rows if choose(side, ("rows", "columns"), "side") == "rows" else self._columns

    def _scaled(self, standard: np.ndarray, labels: pd.Index, scaling: str) -> pd.DataFrame:
        is_principal = choose(scaling, SCALINGS, "scaling") == "principal"
        stretch = np.sqrt(self._eigenvalues) if is_principal else 1
        return pd.DataFrame(standard * stretch, labels, self.axes, copy=False)

    def _heading(self) -> str:
        return (
            f"{self.method} of {len(self._rows.labels):,} samples × "
            f"{len(self._columns.labels):,} columns\n"
            f"Total {self.spread_name}: {self.total_inertia:.4g}"
        )

    def __repr__(self) -> str:
        heading = self._heading()
        if self.axes.empty:
            return f"{heading}\nThere are no axes: {self._why_no_axes()}"
        lines = [heading, "", "axis  eigenvalue  percent  cumulative"]
        for axis, cumulative in self.percent.cumsum().head(6).items():
            eigenvalue, percent = self.eigenvalues[axis], self.percent[axis]
            line = f"{axis:4}  {eigenvalue:10.4f}  {percent:7.1f}  {cumulative:10.1f}"
            lines.append(f"{line}  {'█' * round(percent / 4)}".rstrip())
        if len(self.axes) > 6:
            lines.append(f"... and {len(self.axes) - 6} more in .eigenvalues")
        return "\n".join(lines)
