"""Correspondence analysis."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from coursekit.ordination.result import Cloud, Ordination
from coursekit.ordination.solver import by_cross_product, oriented
from coursekit.ordination.standardized import Residuals, standardized_residuals
from coursekit.ordination.supplementary import labels_left_out
from coursekit.tables import (
    Counts,
    Table,
    as_counts,
    as_sparse_counts,
    is_sparse,
    listing,
    warn,
    whole_number,
    without_empty,
)
from coursekit.transform import row_shares


def ca(counts: Table, axes: int | None = None) -> Ordination:
    """Correspondence analysis: the principal axes of a table's standardized residuals.

    Give `axes` to compute only the first few; a SciPy sparse table then stays sparse. Each axis
    points towards the component that contributes most to it; `.turn` reverses one.

    >>> ca([[8, 2], [5, 5], [2, 8]]).rows()[1].round(6).abs().tolist()
    [0.6, 0.0, 0.6]
    """
    wanted = None if axes is None else whole_number(axes, "The number of axes", 1)
    checked = as_sparse_counts if wanted and is_sparse(counts) else as_counts
    samples, components, left_out, table = _prepared(checked(counts))

    eigenvalues, vectors = oriented(by_cross_product(table.z, wanted), components)
    eigenvalues, vectors = eigenvalues[:wanted], np.asfortranarray(vectors[:, :wanted])
    row_vectors = table.z @ vectors
    row_vectors /= np.sqrt(eigenvalues)

    if eigenvalues.max(initial=0) > 1 - 1e-9 and (blocks := describe_blocks(checked(counts))):
        warn(f"{blocks} An eigenvalue of 1 only tells blocks apart: analyse each on its own.")
    return CorrespondenceAnalysis(
        total_inertia=float(table.row_inertias.sum()) if len(eigenvalues) else 0.0,
        _eigenvalues=eigenvalues,
        _rows=cloud(samples, table.row_masses, row_vectors, table.row_inertias),
        _columns=cloud(components, table.column_masses, vectors, table.column_inertias),
        _left_out=left_out,
    )


def _prepared(given: Counts) -> tuple[pd.Index, pd.Index, tuple, Residuals]:
    """All that CA needs of the counts, so that a large copy of them can be freed."""
    counts = analysable(given)
    left_out = labels_left_out(given, counts)
    return counts.index, counts.columns, left_out, standardized_residuals(counts)


def expected_counts(counts: Table) -> pd.DataFrame:
    """Row total × column total / grand total: the counts if every sample had the same profile."""
    counts = analysable(as_counts(counts))
    expected = np.outer(counts.sum(axis="columns"), counts.sum()) / counts.to_numpy().sum()
    return pd.DataFrame(expected, counts.index, counts.columns)


def residuals(counts: Table) -> pd.DataFrame:
    """(observed - expected) / √expected, as shares of the grand total.

    These are the standardized residuals that CA decomposes. Their squares add up to the inertia.
    """
    counts = analysable(as_counts(counts))
    return pd.DataFrame(standardized_residuals(counts).z, counts.index, counts.columns)


def analysable(counts: Counts) -> Counts:
    """The table without its empty rows and columns, if enough is left to compare."""
    counts = without_empty(counts)
    if min(counts.shape) < 2:
        raise ValueError(
            "CA needs at least two samples and two components that are not all zero, "
            f"and this table has {counts.shape[0]} and {counts.shape[1]}."
        )
    return counts


def cloud(labels: pd.Index, masses: np.ndarray, vectors: np.ndarray, inertias: np.ndarray) -> Cloud:
    """Unit vectors become standard coordinates, in place."""
    vectors /= np.sqrt(masses)[:, None]
    return Cloud(labels, masses, vectors, inertias / masses)


def describe_blocks(counts: Counts) -> str:
    """Name the blocks of samples that share no component, or return "" if there is only one."""
    present = counts.values > 0
    if _is_one_block(present):
        return ""
    links = sparse.csr_array(present)
    graph = sparse.block_array([[None, links], [links.T, None]])
    block_of = connected_components(graph, directed=False)[1]
    sizes = np.bincount(block_of)
    blocks = [block for block in np.argsort(sizes, kind="stable") if sizes[block] > 1]  # not empty
    if len(blocks) == 1:
        return ""
    rows, columns = np.split(block_of, [len(counts.index)])
    named = [
        f"samples {listing(counts.index[rows == block], 4)} "
        f"with {listing(counts.columns[columns == block], 4)}"
        for block in blocks[:5]
    ]
    return f"The table falls into {len(blocks)} blocks that share nothing: {'; '.join(named)}."


def _is_one_block(present: np.ndarray) -> bool:
    """A quick proof for most tables: a few steps from one sample reach every component."""
    if sparse.issparse(present):
        return False
    reached = present[0]
    for _ in range(8):
        if reached.all():
            return True
        reached = (present & (present & reached).any(axis=1)[:, None]).any(axis=0)
    return False


@dataclass(frozen=True, eq=False, repr=False)
class CorrespondenceAnalysis(Ordination):
    """A new point goes to the weighted average of the other side's standard coordinates."""

    method = "CA"
    spread_name = "inertia"
    columns_are_directions = False

    def _place_rows(self, table: pd.DataFrame) -> np.ndarray:
        counts = as_counts(table, allow_totals=True)  # a supplementary point counts for nothing
        return row_shares(counts).to_numpy() @ self._columns.standard

    def _place_columns(self, table: pd.DataFrame) -> np.ndarray:
        counts = as_counts(table, allow_totals=True)
        return row_shares(counts.T, "column").to_numpy() @ self._rows.standard

    def _why_no_axes(self) -> str:
        return "every sample has the same profile, so there are no differences to map."
