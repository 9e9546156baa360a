"""Samples and components in which nothing was counted."""

import pandas as pd

from coursekit.tables.sparse import Counts, SparseCounts
from coursekit.tables.wording import listing, warn


def require_counts(counts: pd.DataFrame | SparseCounts) -> None:
    """Refuse a table in which nothing was counted."""
    if not counts.values.max():
        raise ValueError("Every count in the table is 0, so there is nothing to analyse.")


def without_empty(counts: Counts) -> Counts:
    """Leave out samples and components that are all zero, with a warning that names them."""
    rows, columns = counts.values.sum(axis=1) > 0, counts.values.sum(axis=0) > 0
    if rows.all() and columns.all():
        return counts
    require_counts(counts)
    empty = {"sample": counts.index[~rows], "component": counts.columns[~columns]}
    named = [f"{kind} {listing(labels)}" for kind, labels in empty.items() if len(labels)]
    warn(f"Left out, because every count is 0: {'; '.join(named)}.")
    if isinstance(counts, SparseCounts):
        return counts.take(rows, columns)
    return counts.loc[rows, columns]
