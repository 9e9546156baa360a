"""Large tables that are mostly zeros, kept as SciPy keeps them."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from coursekit.tables.checks import as_counts, as_frame
from coursekit.tables.totals import refuse_totals


@dataclass(frozen=True, eq=False)
class SparseCounts:
    """The parts of a DataFrame that CA needs."""

    values: Any  # a scipy.sparse.csr_array
    index: pd.Index
    columns: pd.Index

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape

    def take(self, rows: np.ndarray, columns: np.ndarray) -> "SparseCounts":
        return SparseCounts(self.values[rows][:, columns], self.index[rows], self.columns[columns])


Counts = TypeVar("Counts", pd.DataFrame, SparseCounts)


def is_sparse(table: object) -> bool:
    """Whether this is a SciPy sparse table, or a DataFrame that leaves out its zeros."""
    if isinstance(table, pd.DataFrame):
        return table.size > 0 and all(
            isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 for kind in table.dtypes
        )
    return hasattr(table, "tocsr") and getattr(table, "ndim", 0) == 2


def as_sparse_counts(table: Any) -> SparseCounts:
    """As `as_counts`, without ever writing out the zeros."""
    from scipy.sparse import csr_array

    labels = [pd.RangeIndex(1, size + 1) for size in table.shape]
    if isinstance(table, pd.DataFrame):
        labels, table = as_frame(table).axes, table.sparse.to_coo()
    counts = SparseCounts(csr_array(table, dtype=float, copy=True), *labels)
    counts.values.sum_duplicates()
    counts.values.eliminate_zeros()
    is_fine = np.isfinite(counts.values.data) & (counts.values.data > 0)
    if not is_fine.all():  # let the usual check word the error, from the row that is at fault
        row = [np.searchsorted(counts.values.indptr, is_fine.argmin(), "right") - 1]
        as_counts(pd.DataFrame(counts.values[row].toarray(), counts.index[row], counts.columns))
    refuse_totals(counts)
    return counts
