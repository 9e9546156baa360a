"""Canonical correspondence analysis: the CA of what the environment can predict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from coursekit.ordination.constraints import as_environment, basis_of
from coursekit.ordination.correspondence import CorrespondenceAnalysis, analysable, cloud
from coursekit.ordination.fitted_variables import FittedVariables, fitted_to, map_scores
from coursekit.ordination.result import Cloud
from coursekit.ordination.solver import by_cross_product, oriented
from coursekit.ordination.standardized import standardized_residuals
from coursekit.ordination.supplementary import labels_left_out
from coursekit.tables import Table, as_counts, choose, listing, whole_number


def cca(counts: Table, environment: Table, axes: int | None = None) -> "CanonicalAnalysis":
    """CA whose axes must be weighted sums of the environmental variables.

    The variables may be measurements or categories; their samples are matched by label. Only the
    constrained axes are returned, with percentages of the table's total inertia. Samples are
    placed by their species: see `.placed_by`.

    >>> fit = cca([[8, 2], [5, 5], [2, 8]], {"depth": [10, 10, 40]})
    >>> round(fit.total_inertia, 6), round(fit.constrained_inertia, 6)
    (0.24, 0.18)
    """
    given = as_counts(counts)
    counts = analysable(given)
    wanted = None if axes is None else whole_number(axes, "The number of axes", 1)
    environment = as_environment(environment, counts.index)
    z, row_masses, column_masses, row_inertias, column_inertias = standardized_residuals(counts)
    basis = basis_of(environment, row_masses)
    explained = basis.T @ z  # the regression's fitted values are basis @ explained
    eigenvalues, vectors = oriented(by_cross_product(explained), counts.columns)
    eigenvalues, vectors = eigenvalues[:wanted], vectors[:, :wanted]

    to_rows, root = vectors / np.sqrt(eigenvalues), np.sqrt(row_masses)[:, None]
    by_species = z @ to_rows / root
    return CanonicalAnalysis(
        total_inertia=float(row_inertias.sum()),
        constrained_inertia=float((explained**2).sum()),
        constraints=basis.shape[1],
        _eigenvalues=eigenvalues,
        _rows=Cloud(counts.index, row_masses, by_species, row_inertias / row_masses),
        _columns=cloud(counts.columns, column_masses, vectors, column_inertias),
        _left_out=labels_left_out(given, counts),
        _environment=environment,
        _by_species=by_species,
        _by_environment=basis @ explained @ to_rows / root,
    )


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalAnalysis(CorrespondenceAnalysis):
    """The constrained axes. Their eigenvalues add up to `constrained_inertia`."""

    method = "CCA"

    constrained_inertia: float
    constraints: int  # the degrees of freedom: k categories count as k - 1, and repeats as 0
    _environment: pd.DataFrame
    _by_species: np.ndarray
    _by_environment: np.ndarray

    @property
    def constrained_percent(self) -> float:
        """The percentage of the total inertia that the variables explain, on all their axes."""
        return 100 * self.constrained_inertia / self.total_inertia if len(self.axes) else 0.0

    def placed_by(self, source: str) -> Self:
        """The same result, with the samples placed by their "species" or their "environment".

        By "species", the default, a sample is at the average of what was found in it (WA scores).
        By "environment" it is where the variables predict (LC scores), whatever was found: such a
        map looks tidy even if the variables explain nothing.
        """
        by_species = choose(source, ("species", "environment"), "source of scores") == "species"
        standard = self._by_species if by_species else self._by_environment
        return replace(self, _rows=replace(self._rows, standard=standard))

    def variables(
        self, axes: Sequence[int] = (1, 2), scaling: str = "principal"
    ) -> FittedVariables:
        """The constraints' arrows, and their centroids among the samples in this scaling.

        An arrow's coordinates are the variable's weighted correlations with the constrained axes.
        Its R² says how much of the variable these axes show, and not how much it explains.
        """
        predicted, masses = self.placed_by("environment"), self.masses()
        fitted = fitted_to(map_scores(predicted, axes, scaling), masses, self._environment)
        measured, r = self._environment[fitted.arrows.index].to_numpy(float), masses.to_numpy()
        centred, scores = measured - r @ measured, map_scores(predicted, axes, "standard")
        correlations = (centred / np.sqrt(r @ centred**2)).T * r @ scores.to_numpy()
        arrows = pd.DataFrame(correlations, fitted.arrows.index, scores.columns)
        fitted.r_squared.update((arrows**2).sum(axis="columns"))
        return replace(fitted, arrows=arrows)

    def contributions(self, side: str = "rows") -> pd.DataFrame:
        """As in CA. The axes are made by the samples as their environment places them."""
        return CorrespondenceAnalysis.contributions(self.placed_by("environment"), side)

    def quality(self, side: str = "rows") -> pd.DataFrame:
        """As in CA: the share of the squared distance of a point's own profile on each axis."""
        return CorrespondenceAnalysis.quality(self.placed_by("species"), side)

    def _place_columns(self, table: pd.DataFrame) -> np.ndarray:
        return CorrespondenceAnalysis._place_columns(self.placed_by("environment"), table)

    def _reversed(self, axis: int) -> Self:
        signs = np.where(self.axes == axis, -1, 1)
        return replace(
            super()._reversed(axis),
            _by_species=self._by_species * signs,
            _by_environment=self._by_environment * signs,
        )

    def _why_no_axes(self) -> str:
        return "the profiles do not change with the environment at all."

    def _heading(self) -> str:
        return (
            f"{super()._heading()}\nExplained by {listing(self._environment.columns)}: "
            f"{self.constrained_inertia:.4g} ({self.constrained_percent:.1f}%)"
        )
