"""What the results of all ordinations have in common: points on numbered axes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, Self

import pandas as pd

from coursekit.tables import require_labels, whole_number


class Configuration(ABC):
    """Samples, and any components, placed on the same axes. This is all that a map needs."""

    method: ClassVar[str]  # as on an axis label: "CA"
    columns_are_directions: ClassVar[bool]  # to be drawn as arrows, and not as points

    @property
    @abstractmethod
    def axes(self) -> pd.RangeIndex:
        """The numbers of the axes."""

    @abstractmethod
    def rows(self) -> pd.DataFrame:
        """The coordinates of the samples."""

    @abstractmethod
    def columns(self) -> pd.DataFrame:
        """The coordinates of the components. A map made from distances alone lists none."""

    @abstractmethod
    def axis_label(self, axis: int) -> str:
        """The axis's name, for a figure."""

    @abstractmethod
    def prominence(self, side: str, axes: Sequence[int]) -> pd.Series:
        """Mass × squared distance from the centre on these axes, for the "rows" or "columns"."""

    def turn(self, axis: int, positive: Hashable) -> Self:
        """The same result, with an axis reversed if need be to put a component on its plus side.

        If the map has no components, name a sample.
        """
        self.require_axes(axis)
        side, kind = ("rows", "sample") if self.columns().empty else ("columns", "component")
        prominence = self.prominence(side, [axis])
        require_labels([positive], prominence.index, kind)
        if prominence[positive] < 1e-20 * prominence.sum():
            raise ValueError(
                f"'{positive}' is at {self._centre(axis):.3g} on axis {axis}, its very centre. "
                f"Name a {kind} near one end."
            )
        points = self.rows() if side == "rows" else self.columns()
        is_positive = points.at[positive, axis] > self._centre(axis)
        return self if is_positive else self._reversed(axis)

    def require_axes(self, *axes: int) -> None:
        """Refuse axes that this result does not have."""
        if self.axes.empty:
            raise ValueError(f"There are no axes: {self._why_no_axes()}")
        for axis in axes:
            whole_number(axis, "The axis", 1, len(self.axes))

    def _centre(self, axis: int) -> float:
        """Where the average sample lies."""
        return 0.0

    @abstractmethod
    def _reversed(self, axis: int) -> Self:
        """The mirror image along one axis."""

    @abstractmethod
    def _why_no_axes(self) -> str:
        """What having no axes says about the table."""
