"""Totals, means and the like, written in the margins of a table or between its parts."""

import re

import numpy as np
import pandas as pd

from coursekit.data import names
from coursekit.data.grid import MARK
from coursekit.data.layout import Layout
from coursekit.data.messages import quoted
from coursekit.tables.totals import ROUNDING, find_totals

FOOT_ROWS = 20
_IN_THE_BODY = re.compile(r"total|summ?e?\b|mean\b|average")


def named_summaries(table: Layout) -> dict[int, str]:
    """The rows that are called a total or a statistic, by position, each with that name."""
    body, found = table.body, {}
    rows = len(body.kinds)
    # Such a name stands among the labels, or in a column that otherwise holds numbers.
    columns = [
        at
        for at, name in enumerate(table.names[:4])
        if at == 0 or names.is_sample_name(name) or not body.kinds[-1, :at].any()
    ]
    for at in columns:
        text = "\t".join(body.typed[:, at].tolist()).lower()
        if any(word in text for word in ("total", "sum", "mean", "average")):
            for row, label in enumerate(body.typed[:, at]):
                if _IN_THE_BODY.search(label.lower()) and _is_summary(label):
                    found[row] = label
    foot = {}
    for row in range(rows - 1, max(0, rows - FOOT_ROWS), -1):
        label = next(iter(body.typed[row, body.kinds[row] >= MARK]), "")
        if not (_is_summary(label) or names.SHORT_STATISTIC.cover(label)):
            break
        foot[row] = label
    # N and SE may be sites, unless they follow a name that leaves no doubt.
    first = min((row for row, label in foot.items() if _is_summary(label)), default=rows)
    return dict(sorted((found | {row: foot[row] for row in foot if row >= first}).items()))


def _is_summary(label: str) -> bool:
    words = names.plain(label).split()
    is_start = any(
        kind.pattern.match(names.plain(label)) for kind in (names.TOTAL, names.STATISTIC)
    )
    is_numbered = any(map(str.isdigit, words)) and "total" not in label.lower()  # such as MAX-01
    is_end = bool(words) and words[-1] in ("total", "subtotal", "mean", "average")
    return (is_start or is_end) and not is_numbered or names.PERCENT.cover(label, names.OF_ALL)


def sums_among(lines: np.ndarray, anywhere: bool = False) -> dict[int, np.ndarray]:
    """The rows of an array that are sums of others, each with its parts."""
    left, found = np.arange(len(lines)), {}
    # A grand total shows only once the subtotals are gone.
    while len(left) > 2 and lines.size and (totals := dict(find_totals(lines, anywhere))):
        found |= {int(left[line]): left[parts] for line, parts in totals.items()}
        left, lines = np.delete(left, list(totals)), np.delete(lines, list(totals), axis=0)
    return found


def is_mean_of_the_rest(values: np.ndarray) -> bool:
    """Whether the last row is the mean of the others, whatever it is called."""
    last = values[-1]
    if len(values) < 4 or len(last) < 3 or not (last % 1).any():
        return False
    rest = values[:-1]
    return bool(np.allclose(last, rest.mean(axis=0), rtol=0, atol=0.051) and rest.std(0).max() > 1)


def agreement(stated: np.ndarray, sums: np.ndarray, labels: pd.Index) -> str:
    """Words for whether a total is right, and where it is not."""
    slack = ROUNDING if (sums % 1).any() else 0
    wrong = np.flatnonzero(~np.isclose(stated, sums, rtol=slack) & ~np.isnan(stated))
    if not len(wrong):
        return ""
    first = wrong[0]
    return (
        f" It does not add up at {quoted(labels[wrong], 5)}: for "
        f"'{labels[first]}' it is {stated[first]:g}, and the counts add up to {sums[first]:g}."
    )


def as_lines(numbers: np.ndarray) -> np.ndarray:
    """Numbers fit to be added up: gaps and codes for gaps count as 0."""
    return np.fmax(numbers, 0)
