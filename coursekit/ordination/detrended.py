"""Detrended correspondence analysis: CA with the arch taken out of its later axes."""

from functools import partial

import numpy as np
import pandas as pd

from coursekit.ordination.averaging import Averager
from coursekit.ordination.correspondence import analysable, describe_blocks
from coursekit.ordination.detrended_result import ByPolynomials, BySegments
from coursekit.ordination.rescaling import rescaled
from coursekit.ordination.supplementary import labels_left_out
from coursekit.ordination.trends import (
    local_means,
    number_of_segments,
    polynomial_basis,
    segment_of,
)
from coursekit.tables import Table, as_counts, listing, one_thread, whole_number

ALMOST_DISCONNECTED = 0.999  # above this eigenvalue, DECORANA gives up SD units too


@one_thread()
def dca(
    counts: Table, downweight: bool = False, *, segments: int = 26, axes: int = 4
) -> BySegments:
    """Hill's DCA: detrending by segments, with axes rescaled to SD units, as vegan's `decorana`.

    `downweight=True` reduces the counts of components that are found in few samples. Each axis
    starts at 0 and points towards the component that lies farthest out before rescaling; `.turn`
    reverses one. A small table may have fewer axes than were asked for.

    Multiplying the table by a constant changes nothing. In vegan it can, if some samples hold
    only one component: the result here is vegan's for the table divided by its least entry above 0.

    >>> counts = [[10, 4, 1, 0], [5, 9, 3, 1], [1, 6, 8, 4], [0, 2, 5, 12], [6, 1, 2, 7]]
    >>> dca(counts).lengths.round(2).tolist()
    [1.85]
    """
    given = as_counts(counts)
    counts = _connected(given)
    segments, axes = number_of_segments(segments), whole_number(axes, "The number of axes", 1, 4)
    if downweight not in (True, False):
        raise ValueError(f"downweight must be True or False, not {downweight!r}.")
    weights = downweights(counts) if downweight else np.ones(counts.shape[1])
    table = Averager(counts, weights)

    values, columns = [], []
    earlier: list[np.ndarray] = []  # each sample's segment, on each axis found so far
    for _ in range(axes):
        value, scores = table.leading_axis(partial(_without_local_means, earlier, table.row_masses))
        if value == 0:
            break
        if value > ALMOST_DISCONNECTED:
            raise ValueError(_describe_gap(pd.Series(table.profiles @ scores, counts.index)))
        values.append(value)
        columns.append(rescaled(table, scores))
        earlier.append(segment_of(table.profiles @ columns[-1], segments))

    return BySegments(
        _rows=_by_axis([table.profiles @ scores for scores in columns], counts.index),
        _columns=_by_axis(columns, counts.columns),
        _row_masses=table.row_masses,
        _column_masses=table.column_masses,
        _decorana_values=np.array(values),
        _weights=weights,
        _left_out=labels_left_out(given, counts),
    )


@one_thread()
def polynomial_dca(counts: Table, degree: int = 2, *, axes: int = 4) -> ByPolynomials:
    """CA in which each axis is uncorrelated with the powers, up to `degree`, of the earlier ones.

    Axis 1 is CA's, with its signs and its crowded ends: nothing is rescaled. Samples are in
    principal coordinates and components in standard coordinates.
    """
    counts = _connected(as_counts(counts))
    degree = whole_number(degree, "The degree", 1, 4)
    table = Averager(counts)

    rows: list[np.ndarray] = []
    columns = []
    for _ in range(whole_number(axes, "The number of axes", 1, 4)):
        basis = polynomial_basis(rows, degree, table.row_masses)
        detrend = partial(_regression_residuals, basis, table.row_masses)
        value, scores = table.leading_axis(detrend)
        if value == 0:
            break
        columns.append(scores)
        rows.append(detrend(table.profiles @ scores))

    return ByPolynomials(
        _rows=_by_axis(rows, counts.index),
        _columns=_by_axis(columns, counts.columns),
        _row_masses=table.row_masses,
        _column_masses=table.column_masses,
    )


def _without_local_means(
    earlier: list[np.ndarray], masses: np.ndarray, x: np.ndarray
) -> np.ndarray:
    # There and back (1, 2, 3, 2, 1), as detrending on one axis can put back a trend on another.
    for segment in earlier + earlier[-2::-1]:
        x = x - local_means(x, segment, masses)
    return x


def _regression_residuals(basis: np.ndarray, masses: np.ndarray, x: np.ndarray) -> np.ndarray:
    return x - basis @ (basis.T @ (masses * x))


def downweights(counts: pd.DataFrame) -> np.ndarray:
    """Less than 1 for components found in under a fifth as many samples as the most widespread."""
    shares = (counts / counts.sum()).to_numpy()
    samples_occupied = 1 / (shares**2).sum(axis=0)  # in effect: a stray specimen counts for little
    return np.minimum(1, 5 * samples_occupied / samples_occupied.max())


def _connected(counts: pd.DataFrame) -> pd.DataFrame:
    counts = analysable(counts)
    if blocks := describe_blocks(counts):
        raise ValueError(f"{blocks} No gradient joins them: analyse each block on its own.")
    return counts


def _describe_gap(scores: pd.Series) -> str:
    in_order = scores.sort_values()
    cut = np.diff(in_order).argmax() + 1
    fewer = min(in_order.index[:cut], in_order.index[cut:], key=len)
    return (
        f"Samples {listing(scores.index.intersection(fewer), 4)} share almost nothing with the "
        f"rest (the first eigenvalue is above {ALMOST_DISCONNECTED}), so the gradient cannot be "
        "measured in SD units. Analyse the two parts separately."
    )


def _by_axis(scores: list[np.ndarray], labels: pd.Index) -> pd.DataFrame:
    axes = pd.RangeIndex(1, len(scores) + 1, name="axis")
    return pd.DataFrame(np.reshape(scores, (len(axes), len(labels))).T, labels, axes)
