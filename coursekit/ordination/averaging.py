"""Find one axis by reciprocal averaging, with the sample scores detrended in every round."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from coursekit.ordination.solver import Axes, oriented

NOTHING_LEFT = 1e-7  # an eigenvalue below this is no axis
FEW_COLUMNS = 40  # up to here it is as quick to find every eigenvector as to search for one


class Averager:
    """A table of counts, kept in the form that makes weighted averages quick."""

    def __init__(self, counts: pd.DataFrame, column_weights: np.ndarray | float = 1) -> None:
        given = _compact(counts.to_numpy())
        entries = given.ravel("K") if isinstance(given, np.ndarray) else given.data
        weights = np.broadcast_to(column_weights, counts.shape[1])
        totals = given @ weights
        self.labels = counts.columns
        # Each sample's total, with the smallest entry as one specimen, so that units do not matter.
        specimen = max(np.where(entries > 0, entries, np.inf).min(), 1e-12 * entries.max())
        self.specimens = (totals / specimen).round(9)
        self.row_masses = totals / totals.sum()
        self.column_masses = given.sum(axis=0) * weights / totals.sum()
        profiles = given * weights * (1 / totals[:, None])
        self.profiles = profiles.tocsr() if sparse.issparse(profiles) else profiles
        self._transposed = self.profiles.T
        # The chance that two specimens of a sample are different components.
        self.diversity = 1 - (self.profiles**2).sum(axis=1)

    def leading_axis(self, detrend: Callable[[np.ndarray], np.ndarray]) -> tuple[float, np.ndarray]:
        """The eigenvalue and the standard column scores on which the averaging would settle."""
        root = np.sqrt(self.column_masses)

        def one_round(vector: np.ndarray) -> np.ndarray:
            # Scores × √mass make the round a symmetric matrix, as the solvers need.
            rows = detrend(self.profiles @ (vector.ravel() / root))
            columns = self._transposed @ (self.row_masses * rows) / self.column_masses
            return root * (columns - self.column_masses @ columns)

        axes = _largest(one_round, self.labels)
        real = axes.eigenvalues >= NOTHING_LEFT
        if not real.any():
            return 0.0, np.zeros(len(root))
        eigenvalues, vectors = oriented(Axes(*(part[..., real] for part in axes)), self.labels)
        return float(eigenvalues[0]), vectors[:, 0] / root


def _compact(values: np.ndarray) -> np.ndarray | sparse.csr_array:
    """A large table that is mostly zeros is quicker to multiply without them."""
    present = values > 0
    if values.size < 100_000 or np.count_nonzero(present) > values.size / 4:
        return values
    rows, columns = np.divmod(np.flatnonzero(present), values.shape[1])
    return sparse.csr_array((values[rows, columns], (rows, columns)), values.shape)


def _largest(one_round: Callable[[np.ndarray], np.ndarray], labels: pd.Index) -> Axes:
    """The largest eigenvalue of a round, and perhaps others after it, with their vectors."""
    size = len(labels)
    if size <= FEW_COLUMNS:
        eigenvalues, vectors = np.linalg.eigh([one_round(unit) for unit in np.eye(size)])
        return Axes(eigenvalues[::-1], vectors[:, ::-1])
    # Lanczos's method needs far fewer rounds than plain repetition. Its start goes by label,
    # so that the order of the columns does not matter.
    start = np.empty(size)
    start[np.argsort([str(label) for label in labels.tolist()])] = np.random.default_rng(0).normal(
        size=size
    )
    if np.linalg.norm(one_round(start)) < 1e-12:
        return Axes(np.zeros(1), start[:, None])
    operator = LinearOperator((size, size), one_round, dtype=float)
    return Axes(*eigsh(operator, k=1, which="LA", v0=start, tol=1e-10))
