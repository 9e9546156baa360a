"""Smooth a log whose samples are unevenly spaced, without reaching across its gaps."""

import numpy as np
import pandas as pd

from coursekit.tables import Values, as_values, as_variable, number_from

GAP_IN_STEPS = 5  # a gap is more than this many times the usual step,
NEARBY_STEPS = 11  # which is the median of this many, as spacing often changes along a core


def gaps(levels: Values, gap: float | None = None) -> pd.DataFrame:
    """The levels "from" and "to" of each unsampled interval that is longer than `gap`.

    Left alone, a gap is a step more than five times as long as is usual in that part of the log.

    >>> gaps([0, 1, 2, 3, 10, 11]).to_numpy().tolist()
    [[3.0, 10.0]]
    """
    sampled = np.unique(as_variable(levels, "level"))
    steps = pd.Series(np.diff(sampled))
    if gap is None:
        longest = GAP_IN_STEPS * steps.rolling(NEARBY_STEPS, center=True, min_periods=1).median()
    else:
        longest = pd.Series(number_from(gap, "The gap", 0, above=True), steps.index)
    is_gap = (steps > longest * (1 + 1e-9)).to_numpy()  # 0.4 - 0.3 is a little more than 0.1
    found = pd.DataFrame({"from": sampled[:-1][is_gap], "to": sampled[1:][is_gap]})
    return found.set_axis(found.index + 1)


def stretches(levels: Values, gap: float | None = None) -> pd.Series:
    """For each sample, the number of its unbroken stretch of the log, from 1 at the least level."""
    levels = as_variable(levels, "level")
    numbers = np.searchsorted(gaps(levels, gap)["to"], levels, side="right") + 1
    return pd.Series(numbers, levels.index, name="stretch")


def sample_spans(levels: Values, gap: float | None = None) -> pd.DataFrame:
    """The interval that each sample stands for: halfway to each neighbour, but not into a gap."""
    levels = as_variable(levels, "level")
    sampled, which = np.unique(levels, return_inverse=True)
    spans = _spans(sampled, stretches(sampled, gap).to_numpy())
    return pd.DataFrame(spans[which], levels.index, ["from", "to"])


def moving_average(
    values: Values, levels: Values, window: float, gap: float | None = None
) -> pd.Series:
    """The average over a window centred on each sample, `window` thick in the units of `levels`.

    A sample counts for as much of the window as is nearer to it than to any other, so a closely
    sampled bed weighs no more than its thickness. The window is cut short at the ends of the log
    and at its `gaps`. Samples from one level are averaged first.

    >>> moving_average([0, 6, 0], levels=[0, 1, 3], window=2).tolist()
    [3.0, 4.5, 0.0]
    """
    name, values = getattr(values, "name", None), as_variable(values)
    levels = as_variable(as_values(levels, values.index, "levels"), "level")
    half = number_from(window, "The window", 0) / 2
    sampled, which = np.unique(levels, return_inverse=True)
    at_levels = np.bincount(which, values) / np.bincount(which)
    means = _window_means(at_levels, sampled, stretches(sampled, gap).to_numpy(), half)
    return pd.Series(means[which], values.index, name=name)


def _window_means(
    log: np.ndarray, sampled: np.ndarray, stretch: np.ndarray, half: float
) -> np.ndarray:
    """The area under a stepped log within each window, divided by the window's thickness."""
    spans = _spans(sampled, stretch)
    area_to_end = np.cumsum(log * (spans[:, 1] - spans[:, 0]))
    area_below = np.column_stack([np.r_[0, area_to_end[:-1]], area_to_end])
    first = np.searchsorted(stretch, stretch, side="left")
    last = np.searchsorted(stretch, stretch, side="right") - 1
    low = np.maximum(sampled - half, sampled[first])
    high = np.minimum(sampled + half, sampled[last])
    below_low, below_high = np.interp([low, high], spans.ravel(), area_below.ravel())
    # A window with no thickness, as round a sample between two gaps, keeps that sample's value.
    return np.divide(below_high - below_low, high - low, out=log.copy(), where=high > low)


def _spans(sampled: np.ndarray, stretch: np.ndarray) -> np.ndarray:
    """The two ends of the interval of each level. The levels are distinct and in order."""
    halfway, joined = (sampled[:-1] + sampled[1:]) / 2, np.diff(stretch) == 0
    starts = np.r_[sampled[0], np.where(joined, halfway, sampled[1:])]
    ends = np.r_[np.where(joined, halfway, sampled[:-1]), sampled[-1]]
    return np.column_stack([starts, ends])
