"""How sure a result is: a test's null distribution, regions on a map, intervals up a section."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator

from coursekit.inference import PermutationTest, Regions
from coursekit.plot.maps import Labels, ordination_map
from coursekit.plot.sections import levels_of, section_log
from coursekit.plot.style import BLUE, INK, SKY, VERMILION, axes_or_new
from coursekit.tables import Values, require_labels

BINS = 40


def null_distribution(
    result: PermutationTest, upto: int | None = None, ax: Axes | None = None
) -> Axes:
    """The statistic beside its null values. Those as large or larger are hatched.

    `upto` draws only the first so many, in the bins that all of them need.
    """
    every = np.append(result.null, result.statistic)
    finite = every[np.isfinite(every)]  # F is infinite for a perfect fit, and is drawn at the edge
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 1)
    width = (high - low) / BINS or 1
    observed = min(result.statistic, high + width)
    # The statistic is the edge of a bin, so that no bar lies on both sides of it.
    bins = np.floor((result.null.clip(max=high + width) - observed) / width)
    bins = np.where(result.is_extreme, bins.clip(0), bins)
    shown = len((result if upto is None else result.first(upto)).null)

    ax = axes_or_new(ax, size=(7, 3))
    places, heights = np.unique(bins[:shown], return_counts=True)
    edges = (observed + width * np.stack([places, places + 1])).clip(min(low, 0))  # no F below 0
    for chosen, colour, hatch in [(places < 0, SKY, ""), (places >= 0, VERMILION, "////")]:
        bars = [
            [(left, 0), (left, top), (right, top), (right, 0)]
            for left, right, top in zip(*edges[:, chosen], heights[chosen], strict=True)
        ]
        ax.add_collection(PolyCollection(bars, fc=colour, ec="white", lw=0.4, hatch=hatch))
    tallest = max(heights.max(), 8)
    ax.vlines(observed, 0, 1.05 * tallest, color=INK, linewidth=1.6)
    ax.text(observed, 1.07 * tallest, "observed", ha="center", va="bottom", fontsize=9)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.set(xlim=(low - 3 * width, high + 5 * width), ylim=(0, 1.2 * tallest))
    ax.set(xlabel=result.statistic_name, ylabel="Number of rearrangements")
    return ax


def region_map(
    regions: Regions,
    only: Iterable[Hashable] | None = None,
    *,
    labels: Labels = "auto",
    ax: Axes | None = None,
) -> Axes:
    """The CA map, with the regions of all the samples or components, or `only` of some."""
    if regions.side == "rows":
        ax = ordination_map(regions.fit, row_labels=labels, columns=False, ax=ax)
    else:
        ax = ordination_map(regions.fit, row_labels=False, column_labels=labels, ax=ax)
    return draw_regions(ax, regions, only)


def draw_regions(ax: Axes, regions: Regions, only: Iterable[Hashable] | None = None) -> Axes:
    """Add the regions to a map of `regions.fit` in principal coordinates."""
    ellipses = regions.ellipses
    if only is not None:
        only = [only] if isinstance(only, str) else list(only)
        require_labels(only, ellipses.index, "region for")
        ellipses = ellipses.loc[only]
    # As complex numbers, in which a turn is one multiplication.
    x, y, long, short, angle = ellipses.to_numpy().T[..., None]
    around = np.linspace(0, 2 * np.pi, 60)
    upright = long * np.cos(around) + 1j * short * np.sin(around)
    outlines = x + 1j * y + upright * np.exp(1j * np.radians(angle))
    colour = BLUE if regions.side == "rows" else VERMILION
    corners = list(np.stack([outlines.real, outlines.imag], axis=-1))
    ax.add_collection(PolyCollection(corners, fc=to_rgba(colour, 0.1), ec=colour, lw=0.8, zorder=1))
    ax.autoscale_view()
    return ax


def interval_log(
    intervals: pd.DataFrame,
    *,
    depth: Values | None = None,
    height: Values | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The result of `inference.relay_intervals` up a section, with a bar through each sample."""
    ax = section_log(intervals["index"].rename("Relay index"), depth=depth, height=height, ax=ax)
    levels = levels_of(intervals.index, depth, height)
    ax.hlines(levels, intervals["low"], intervals["high"], color=BLUE, linewidth=1.4)
    return ax
