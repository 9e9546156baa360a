"""Checks for 21_how_sure_are_we."""

from math import comb

from coursekit import data, describe, distances, inference, transform
from coursekit.exercises import Checker, Choice, Numbers

check = Checker()
sea = data.load("bioenv")


@check.question
def smallest_p() -> Numbers:
    ways = comb(8, 4)
    return Numbers(
        2 / ways,
        tolerance=0.02,
        praise="One more site on each side brings 0.05 within reach.",
        mistakes={
            "That is one arrangement. What is F if mud and sand swap their sites?": 1 / ways,
            "When every arrangement is listed, ours is among them. Do not add 1.": 3 / (ways + 1),
            "That is the limit set by 999 shuffles. Eight sites have fewer arrangements.": 0.001,
            "That is for three sites on each sediment. Now there are four.": 2 / comb(6, 3),
        },
    )


@check.question
def own_p() -> Numbers:
    # Shuffling agrees with Student's t here. The tolerance is five standard errors.
    line = describe.regression(sea.samples["pollution"], sea.samples["temperature"])
    return Numbers(
        line.p,
        tolerance=0.04,
        praise="Shuffles differ, so the second decimal may differ too.",
        mistakes={
            "That counts one direction only. Compare the sizes of the correlations.": line.p / 2,
            "That looks like every r above -0.09. Take `abs` of both, and use 9,999 shuffles.": (
                1 - line.p / 2
            ),
            "That is the share of shuffles nearer to zero. Count those farther out.": 1 - line.p,
            "Every shuffle reached it. Did you take `abs` of the observed r too? If you shuffled "
            "with `.sample`, pandas has matched the labels and undone the shuffle.": 1.0,
            "That is the correlation. P is the share of shuffles that reach it.": line.r,
        },
        nudge="Shuffle afresh each time, 9,999 times, and count with `abs` on both sides.",
    )


@check.question
def on_profiles() -> Numbers:
    sediment, shares = sea.samples["sediment"], transform.profiles(sea.counts)
    result = inference.permanova(distances.bray_curtis(shares), sediment)
    on_counts = inference.permanova(distances.bray_curtis(sea.counts), sediment)
    return Numbers(
        100 * result.explained,
        praise="The groups explain less, and P is no longer below 0.05.",
        mistakes={
            "That is for the counts. Make the distances from the profiles.": (
                100 * on_counts.explained
            ),
            "That is F. The share explained is printed beside it.": result.statistic,
            "That is P. The question asks for the percentage explained.": result.p,
        },
    )


@check.question
def hummock_p() -> Numbers:
    moss = data.load("mite")
    d, topography = distances.bray_curtis(moss.counts), moss.samples["Topo"]
    result = inference.permanova(d, topography, along=moss.samples["y"])
    return Numbers(
        result.p,
        tolerance=0.02,
        praise="The evidence is far weaker than it looked.",
        mistakes={
            "That is for free shuffles. Say where each core lies, with `along=`.": (
                inference.permanova(d, topography).p
            ),
            "That shifts across the strip. Its length is `y`.": (
                inference.permanova(d, topography, along=moss.samples["x"]).p
            ),
            "That is F, which shifting does not change. Give P.": result.statistic,
            "Count the real arrangement too, above and below the line.": (
                result.as_extreme / len(result.null)
            ),
        },
    )


@check.question
def grains_needed() -> Numbers:
    too_wide = 2**0.5 * 0.13 / 0.1
    return Numbers(
        150 * too_wide**2,
        tolerance=0.03,  # 0.13 is itself rounded, and a count may be rounded up
        praise="Over three times the work, for one small difference.",
        mistakes={
            "That gives each bed a margin of 0.1. Their difference has a larger one.": (
                150 * (0.13 / 0.1) ** 2
            ),
            "A margin shrinks with the square root of the count, so square the ratio.": (
                150 * too_wide
            ),
            "That doubles the margin, or counts both beds. Use √2, and give the number for one.": (
                150 * (2 * 0.13 / 0.1) ** 2
            ),
            "A smaller margin takes more grains. Turn the ratio over.": 150 / too_wide**2,
        },
    )


@check.question
def what_differs() -> Choice:
    return Choice(
        "slices",
        options=["slices", "quarries", "both", "neither"],
        synonyms={
            "slice": "slices",
            "the slices": "slices",
            "thin sections": "slices",
            "the quarries": "quarries",
        },
        praise="Redrawing points speaks only of the rock that was under the microscope.",
        mistakes={
            "How much do thin sections vary within one quarry? Nothing here says.": "quarries",
            "One of the two would need several thin sections from each place.": "both",
            "The gap is far beyond counting error, so something does differ.": "neither",
        },
    )
