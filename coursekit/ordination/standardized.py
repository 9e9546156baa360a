"""A table's standardized residuals, which CA decomposes."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from coursekit.tables import SparseCounts


class Residuals(NamedTuple):
    """z = (p - rc) / √(rc), for shares p, row masses r and column masses c."""

    z: np.ndarray | LinearOperator
    row_masses: np.ndarray
    column_masses: np.ndarray
    row_inertias: np.ndarray  # the sum of z² along each row
    column_inertias: np.ndarray


def standardized_residuals(counts: pd.DataFrame | SparseCounts) -> Residuals:
    """The residuals of counts that have no empty row or column."""
    if isinstance(counts, SparseCounts):
        return _without_filling_in(counts)
    values = counts.to_numpy()
    row_totals, column_totals = values.sum(axis=1), values.sum(axis=0)
    r, c = row_totals / row_totals.sum(), column_totals / row_totals.sum()
    # Written as √r (profile - c) / √c, so that a large table is copied only once.
    z = values / row_totals[:, None]
    z -= c
    z *= np.sqrt(r)[:, None]
    z /= np.sqrt(c)
    return Residuals(z, r, c, np.einsum("ij,ij->i", z, z), np.einsum("ij,ij->j", z, z))


def _without_filling_in(counts: SparseCounts) -> Residuals:
    """z = p / √(rc) - √r √c. The first part is as sparse as the table, so keep the two apart."""
    p = counts.values / counts.values.sum()
    r, c = p.sum(axis=1), p.sum(axis=0)
    p.data /= np.repeat(np.sqrt(r), np.diff(p.indptr)) * np.sqrt(c)[p.indices]
    centre = aslinearoperator(np.sqrt(r)[:, None]) @ aslinearoperator(np.sqrt(c)[None, :])
    squares = p.power(2)
    inertias = (squares.sum(axis=1) - r).clip(0), (squares.sum(axis=0) - c).clip(0)
    return Residuals(aslinearoperator(p) - centre, r, c, *inertias)
