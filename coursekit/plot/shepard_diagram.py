"""The Shepard plot: the distances on a map against those that it was made from."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.ordination import DistanceMap, PrincipalCoordinates
from coursekit.plot.style import BLUE, GREY, VERMILION, axes_or_new, literal

MOST_PAIRS = 20_000  # more would only blacken the cloud


def shepard(fit: DistanceMap, ax: Axes | None = None) -> Axes:
    """One point for each pair of samples, and the rising staircase from which stress is measured.

    A PCoA is judged on its first two axes. It aims at the distances themselves, so it also gets
    the line on which they would be equal. Of more than 20,000 pairs, an even selection is drawn.
    """
    if not isinstance(fit, DistanceMap):
        raise ValueError(
            "A Shepard plot needs the result of ordination.pcoa or ordination.nmds. "
            "To judge any other map, use ordination.stress(d, points)."
        )
    pairs = fit.shepard_table()
    order = np.lexsort([pairs["given"], pairs["fitted"]])
    chosen = np.linspace(0, len(order) - 1, min(len(order), MOST_PAIRS)).round().astype(int)
    given, on_map, fitted = pairs.to_numpy()[order[chosen]].T
    label = "pairs" if len(chosen) == len(pairs) else f"{len(chosen):,} of {len(pairs):,} pairs"
    area = 40 if len(pairs) <= 50 else 12 if len(pairs) <= 1000 else 4

    ax = axes_or_new(ax, size=(4.8, 4.2))
    ax.scatter(given, on_map, area, BLUE, alpha=0.55, linewidths=0, label=label, clip_on=False)
    ax.step(given, fitted, where="post", color=VERMILION, linewidth=1.6, label="staircase")
    top = on_map.max()
    if isinstance(fit, PrincipalCoordinates):
        ax.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1, label="equal")
        top = max(top, given.max())
    ax.set(xlim=(0, 1.04 * given.max()), ylim=(0, 1.06 * top))
    ax.set(xlabel=literal(fit.distances.name), ylabel=f"Distance on the {fit.method} map")
    ax.legend(loc="upper left")
    return ax
