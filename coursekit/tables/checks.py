"""Turn what users pass in into labelled tables of floats, or say what is wrong with it."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from coursekit.tables.totals import refuse_totals
from coursekit.tables.wording import listing

Table: TypeAlias = pd.DataFrame | ArrayLike
Values: TypeAlias = pd.Series | dict | ArrayLike
MOST_FILLED_IN = 100_000_000  # cells of a sparse table


def as_frame(table: Table) -> pd.DataFrame:
    """A DataFrame with distinct labels. An array's rows and columns are labelled from 1."""
    if not isinstance(table, pd.DataFrame):
        table = _label_from_one(table)
    if table.empty:
        raise ValueError(f"The table is empty: {len(table)} rows and {table.shape[1]} columns.")
    for kind, labels in (("Sample", table.index), ("Column", table.columns)):
        if not labels.is_unique:
            repeated = listing(labels[labels.duplicated()].unique())
            raise ValueError(
                f"{kind} label {repeated} is used more than once. Rename or merge the repeats."
            )
    return table


def _label_from_one(table: Table) -> pd.DataFrame:
    if isinstance(table, dict):
        frame = pd.DataFrame(table)
        return frame if has_labels(table.values()) else frame.set_axis(frame.index + 1)
    if isinstance(table, list | tuple) and len({np.shape(row) for row in table}) > 1:
        raise ValueError("The rows differ in length. Give every sample one value per column.")
    if hasattr(table, "toarray"):
        table = _filled_in(table)
    if np.ndim(table) != 2:
        advice = "Pass its .counts or .samples." if hasattr(table, "counts") else ""
        raise ValueError(
            "A table with samples in rows is needed here, such as a DataFrame or a list of rows. "
            f"This is a {type(table).__name__}. {advice}".strip()
        )
    frame = pd.DataFrame(table)
    if isinstance(table, list | tuple) and has_labels(table):
        return frame
    return frame.set_axis(frame.index + 1).set_axis(frame.columns + 1, axis="columns")


def _filled_in(sparse: Any) -> np.ndarray:
    if (cells := math.prod(sparse.shape)) > MOST_FILLED_IN:
        raise ValueError(
            f"This sparse table would fill {8e-9 * cells:,.1f} GB. Take a part of it, or use "
            "ordination.ca(counts, axes=2), which keeps it sparse."
        )
    return sparse.toarray()


def has_labels(lines: Iterable[object]) -> bool:
    """Whether these rows, or these columns, bring their own labels."""
    return any(isinstance(line, pd.Series | dict) for line in lines)


def as_numbers(table: Table) -> pd.DataFrame:
    """A table of finite floats. Floats, because small integer types overflow when squared."""
    table = as_frame(table)
    if not all(is_numeric_dtype(dtype) for dtype in set(table.dtypes.tolist())):
        table = table.apply(_column_of_numbers)
    values = table.to_numpy(dtype=float, na_value=np.nan)
    if not np.isfinite(values).all():
        cell, value = _first_cell(table, values, ~np.isfinite(values))
        raise ValueError(
            f"{cell} is {'missing' if np.isnan(value) else 'infinite'}. Fill it in (with 0 if it "
            "was looked for and not found), or leave out that sample or column."
        )
    return pd.DataFrame(values, table.index, table.columns, copy=False)


def _column_of_numbers(column: pd.Series) -> pd.Series:
    if is_measured(column):
        return column
    numbers = pd.to_numeric(column.astype(object), errors="coerce")
    unreadable = column[numbers.isna() & column.notna()]
    if len(unreadable):
        raise ValueError(
            f"Sample '{unreadable.index[0]}', column '{column.name}' is '{unreadable.iloc[0]}', "
            "which is not a number. Correct it, or leave the column out if it describes samples."
        )
    return numbers


def _first_cell(table: pd.DataFrame, values: np.ndarray, faulty: np.ndarray) -> tuple[str, float]:
    row, column = np.unravel_index(faulty.argmax(), faulty.shape)
    return f"Sample '{table.index[row]}', column '{table.columns[column]}'", values[row, column]


def as_counts(table: Table, allow_totals: bool = False) -> pd.DataFrame:
    """A table of counts, percentages or presences: nothing negative, and no totals."""
    counts = as_numbers(table)
    values = counts.to_numpy()
    if values.min() < 0:
        cell, value = _first_cell(counts, values, values < 0)
        raise ValueError(
            f"{cell} is {value:g}. Counts cannot be negative: is this a code for a missing value?"
        )
    if not allow_totals:
        refuse_totals(counts)
    return counts


def as_mixed(table: Table) -> pd.DataFrame:
    """A table of measurements (as floats) and categories, in which cells may be missing."""
    mixed = as_frame(table).copy()
    for name, column in mixed.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            continue
        if column.dtype == float and not np.isinf(column.to_numpy()).any():
            continue
        if is_bool_dtype(column.dropna().infer_objects()):
            mixed[name] = column.astype("boolean")
        elif is_measured(column) or _mostly_numbers(column):
            # A measurement with one slip in it must not pass as a set of categories.
            mixed[name] = _column_of_numbers(column).astype(float)
            if np.isinf(mixed[name]).any():
                sample = np.isinf(mixed[name]).idxmax()
                raise ValueError(f"Sample '{sample}', column '{name}' is infinite. Correct it.")
    return mixed


def is_measured(column: pd.Series) -> bool:
    """Whether the column holds numbers, and not categories or True and False."""
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _mostly_numbers(column: pd.Series) -> bool:
    times = column.value_counts()
    with_points = [v.replace(",", ".") if isinstance(v, str) else v for v in times.index]  # "2,5"
    is_number = pd.notna(pd.to_numeric(np.array(with_points, dtype=object), errors="coerce"))
    return times[is_number].sum() > times.sum() / 2


def as_values(values: Values, labels: pd.Index, what: str, exact: bool = False) -> pd.Series:
    """One value per label: a Series or dict is matched by label, a list by position.

    A Series or dict may list more than is needed, such as an empty sample that CA left out.
    `exact` refuses that, for values that would enter a result and must not be dropped unseen.
    """
    if isinstance(values, dict | pd.Series):
        values = pd.Series(values)
        if not exact and labels.isin(values.index).all():
            values = values[values.index.isin(labels)]
        match_labels(values.index, labels, f"The {what}")
        return values.reindex(labels)
    if np.shape(values) != (len(labels),):
        too_many = not exact and np.ndim(values) == 1 and np.size(values) > len(labels)
        advice = " If samples were left out, give a Series labelled by sample." if too_many else ""
        raise ValueError(
            f"There must be {len(labels)} {what}, one each for {listing(labels, 3)}, "
            f"not {np.size(values)}.{advice}"
        )
    return pd.Series(values, labels)


def as_weights(weights: Values, labels: pd.Index, what: str, allow_zero: bool = True) -> pd.Series:
    """One finite weight per label, none of them negative and not all of them zero."""
    given = as_values(weights, labels, what, exact=True)
    numbers = pd.to_numeric(given, errors="coerce").astype(float)
    allowed = np.isfinite(numbers) & (numbers >= 0 if allow_zero else numbers > 0)
    if not allowed.all():
        label = allowed.idxmin()
        raise ValueError(
            f"The {what} must be numbers {'of 0 or more' if allow_zero else 'above 0'}, "
            f"but '{label}' has {given[label]}."
        )
    if not numbers.any():
        raise ValueError(f"The {what} are all 0. Make at least one of them positive.")
    return numbers


def match_labels(given: pd.Index, needed: pd.Index, what: str) -> None:
    """Refuse labels that are not the needed ones. Their order is free."""
    faults = {
        "lack": needed.difference(given, sort=False),
        "have the unknown label": given.difference(needed, sort=False),
        "repeat": given[given.duplicated()],
    }
    found = [f"{fault} {listing(labels)}" for fault, labels in faults.items() if len(labels)]
    if found:
        raise ValueError(f"{what} {', and '.join(found)}. Add, rename or drop labels to match.")


def require_samples(table: pd.DataFrame, method: str) -> None:
    """Refuse a table that has nothing to compare."""
    if len(table) < 2:
        raise ValueError(f"{method} needs at least two samples, and there is {len(table)}.")


def constant_columns(numbers: pd.DataFrame) -> pd.Index:
    """Columns that vary by no more than rounding error, which a test for sd == 0 would miss."""
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)  # these skip missing values
    return numbers.columns[high - low <= 1e-14 * np.maximum(abs(low), abs(high))]


def is_distance_matrix(numbers: pd.DataFrame) -> bool:
    """Whether the table is square and symmetric, with zeros on its diagonal and nothing below 0."""
    values = numbers.to_numpy()
    rounding = 1e-7 * values.max()  # the square root of an error of 1e-16 is 1e-8
    return bool(
        values.shape[0] == values.shape[1]
        and values.diagonal().max() <= rounding
        and values.min() >= -rounding
        and np.allclose(values, values.T, rtol=0, atol=rounding)
    )
