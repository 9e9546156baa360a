"""An explorer for choosing the constraints of a canonical correspondence analysis."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from coursekit import ordination, plot
from coursekit.explore.base import Explorer, menu, slider, switch
from coursekit.ordination.constraints import as_environment
from coursekit.plot.style import VERMILION
from coursekit.tables import Table, as_counts, without_empty

MOST_RANDOM = 20
SPECIES_NAMED = 8


def choose_constraints(counts: Table, environment: Table) -> Explorer:
    """Which variables earn their place? Tick them, add random ones, and compare with chance."""
    counts = without_empty(as_counts(counts))
    environment = as_environment(environment, counts.index)
    free, given = ordination.ca(counts, axes=2), ordination.cca(counts, environment).constraints
    room = min(MOST_RANDOM, len(counts) - 2 - given)
    by_chance = ordination.explained_by_chance(counts, given + room)
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(counts), room)), counts.index)
    noise.columns = pd.Index([f"?{number}" for number in range(1, room + 1)])
    labels: dict[str, Any] = {"row_labels": False, "column_labels": SPECIES_NAMED}

    def draw(chart: Axes, gauge: Axes, random: int, placed_by: str, **ticked: bool) -> str:
        plot.chance_band(by_chance, ax=gauge)
        chart.yaxis.set_label_coords(-0.12, 0.5)  # leaves room for the widest ticks
        used = [ticked[f"use_{name}"] for name in environment]
        chosen = environment.loc[:, used].join(noise.iloc[:, :random])
        if chosen.empty:
            plot.ordination_map(free, ax=chart, **labels)
            return "With no constraints, this is the plain CA."
        fit = ordination.cca(counts, chosen, axes=2).placed_by(placed_by)
        plot.triplot(fit, ax=chart, **labels)
        chance = by_chance[fit.constraints].mean()
        gauge.vlines(fit.constraints, chance, fit.constrained_percent, VERMILION)
        gauge.scatter(fit.constraints, fit.constrained_percent, 60, VERMILION, zorder=3)
        return (
            f"Number of constraints: {fit.constraints}. That explains {fit.constrained_percent:.1f}% of the "
            f"inertia, where chance would give about {chance:.0f}%. Axis 1 has an eigenvalue of "
            f"{fit.eigenvalues[1]:.3f}, against {free.eigenvalues[1]:.3f} in the plain CA."
        )

    ticks = {f"use_{name}": switch(name, place < 2) for place, name in enumerate(environment)}
    return Explorer(
        draw,
        {
            **ticks,
            "random": slider("Random variables", 0, room, 0),
            "placed_by": menu("Place samples by their", ["species", "environment"]),
        },
        "A CCA of the chosen variables, beside the inertia that they explain and the chance level.",
        panels=2,
        size=(8.6, 4.2),
        width_ratios=[2, 1],
    )
