"""Principal coordinates analysis, also called classical or metric scaling."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg.blas import dsymv
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.spatial.distance import squareform

from coursekit.distances.result import Distances, require_distances
from coursekit.ordination.distance_map import DistanceMap
from coursekit.ordination.result import SCALINGS
from coursekit.ordination.solver import Axes, oriented
from coursekit.tables import choose, whole_number

MOST_FOR_EVERY_AXIS = 5_000  # the time grows as n³
MOST_SAMPLES = 15_000  # the square matrix takes 1.8 GB
FEW_SAMPLES = 200  # up to here it is as quick to find every axis as to search for some
ROUNDING = 1e-11  # an eigenvalue this small, beside the largest, is 0


def pcoa(distances: Distances, axes: int | None = None) -> "PrincipalCoordinates":
    """Principal coordinates: the eigenvectors of −½ × the squared distances, double centred.

    As in R's `cmdscale`, an eigenvalue is the sum of the squared scores on its axis. Distances
    that fit in no space give negative ones too, which have no axes and are not corrected.
    Each axis points towards the sample farthest out on it. The limit is 5,000 samples, or
    15,000 if you ask for a few `axes`, which is far quicker.

    >>> from coursekit.distances import bray_curtis
    >>> pcoa(bray_curtis([[1, 0], [0, 1], [1, 1]])).eigenvalues.round(4).tolist()
    [0.5, 0.0, -0.0926]
    """
    require_distances(distances)
    labels, n = distances.labels, len(distances.labels)
    wanted = n if axes is None else whole_number(axes, "The number of axes", 1)
    search = n > FEW_SAMPLES and wanted <= n / 20
    if n > (MOST_SAMPLES if search else MOST_FOR_EVERY_AXIS):
        raise ValueError(
            f"There are {n:,} samples. PCoA takes up to {MOST_FOR_EVERY_AXIS:,}, or "
            f"{MOST_SAMPLES:,} if you ask for a few axes, as with axes=2. For more, take a subset."
        )
    products = _double_centred(distances)
    total = float(np.trace(products))
    eigenvalues, vectors = _both_ends(products, wanted) if search and total else _every(products)
    eigenvalues[abs(eigenvalues) <= ROUNDING * eigenvalues[0]] = 0
    real = min(int((eigenvalues > 0).sum()), vectors.shape[1])
    vectors = oriented(Axes(eigenvalues[:real], vectors[:, :real]), labels).vectors
    scores = (vectors * np.sqrt(eigenvalues[:real]))[:, :wanted]
    return PrincipalCoordinates(
        distances,
        pd.DataFrame(scores, labels, pd.RangeIndex(1, scores.shape[1] + 1, name="axis")),
        total_inertia=abs(total),
        lowest_eigenvalue=min(0.0, float(eigenvalues[-1])),
        _eigenvalues=eigenvalues if axes is None else eigenvalues[: scores.shape[1]],
    )


def _double_centred(distances: Distances) -> np.ndarray:
    products = squareform(distances.condensed)
    products *= products  # in place, as is the rest: the matrix may be huge
    means = products.mean(axis=1)
    products -= means
    products -= (means - means.mean())[:, None]
    products *= -0.5
    return products


def _every(products: np.ndarray) -> Axes:
    eigenvalues, vectors = np.linalg.eigh(products)
    return Axes(eigenvalues[::-1], vectors[:, ::-1])


def _both_ends(products: np.ndarray, wanted: int) -> Axes:
    """The first axes by Lanczos's method, followed by the lowest eigenvalue without its vector."""
    start = np.random.default_rng(0).normal(size=len(products))
    # The solver's tolerance is relative, so it could never settle on an eigenvalue of 0.
    shift = np.trace(products)
    shifted = LinearOperator(
        products.shape, lambda v: dsymv(1, products.T, v, beta=shift, y=v), dtype=float
    )
    highest, vectors = eigsh(shifted, wanted, which="LA", v0=start, tol=1e-12)
    lowest = eigsh(shifted, 1, which="SA", v0=start, tol=1e-5, return_eigenvectors=False)
    return Axes(np.append(highest[::-1], lowest) - shift, vectors[:, ::-1])


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalCoordinates(DistanceMap):
    """Axes in order of importance. Only positive eigenvalues have one."""

    method = "PCoA"
    spread_name = "sum of squares"

    total_inertia: float  # Σ d² / n, which is the sum of all the eigenvalues, negative ones too
    lowest_eigenvalue: float  # 0 if none is negative
    _eigenvalues: np.ndarray

    @property
    def eigenvalues(self) -> pd.Series:
        """All of them, down to the most negative; or those of the `axes` that you asked for."""
        numbers = pd.RangeIndex(1, len(self._eigenvalues) + 1, name="axis")
        return pd.Series(self._eigenvalues, numbers, name="eigenvalue", copy=True)

    @property
    def percent(self) -> pd.Series:
        """Each eigenvalue as a percentage of the sum of all, with the negative ones subtracted."""
        return (100 * self.eigenvalues / (self.total_inertia or np.inf)).rename("percent")

    def rows(self, scaling: str = "principal") -> pd.DataFrame:
        """The samples' coordinates: "principal", or "standard", which are those ÷ √eigenvalue."""
        is_principal = choose(scaling, SCALINGS, "scaling") == "principal"
        return self._rows / (1 if is_principal else np.sqrt(self._eigenvalues[: len(self.axes)]))

    def axis_label(self, axis: int) -> str:
        self.require_axes(axis)
        return f"PCoA axis {axis} ({self.percent[axis]:.1f}% of {self.spread_name})"

    def _judged(self) -> pd.DataFrame:
        self.require_axes()
        return self._rows.iloc[:, :2]

    def __repr__(self) -> str:
        if self.axes.empty:
            return f"{self._heading()}\nThere are no axes: {self._why_no_axes()}"
        lines = [self._heading(), "", "axis  eigenvalue  percent"]
        for axis in self.axes[:4]:
            lines.append(f"{axis:4}  {self.eigenvalues[axis]:10.4f}  {self.percent[axis]:7.1f}")
        if len(self.axes) > 4:
            lines.append(f"... and {len(self.axes) - 4} more positive ones in .eigenvalues")
        lines.append(f"\nPercentages are of {self.total_inertia:.4g}, the sum of all eigenvalues.")
        if self.lowest_eigenvalue:
            lines.append(
                f"That includes negative ones, down to {self.lowest_eigenvalue:.4g}, "
                "so the positive axes add up to over 100%."
            )
        return "\n".join(lines)
