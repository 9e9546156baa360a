"""Checks for 19_maps_of_any_distance."""

import numpy as np

from coursekit import data, distances, ordination, transform
from coursekit.exercises import Checker, Choice, Labels, Numbers

check = Checker()


@check.question
def two_samples() -> Numbers:
    eigenvalue = ordination.pcoa(distances.euclidean([[0], [6]])).eigenvalues[1]
    return Numbers(
        eigenvalue,
        praise="Half of the squared distance, whatever the distance is.",
        mistakes={
            "That is the squared distance. Measure each sample from the centre.": 2 * eigenvalue,
            "That is one sample's squared score. The eigenvalue adds up both.": eigenvalue / 2,
            "That is a score. The eigenvalue is a sum of squared scores.": np.sqrt(eigenvalue / 2),
            "That is the distance. The eigenvalue is in squared units.": np.sqrt(2 * eigenvalue),
        },
    )


@check.question
def mended() -> Numbers:
    triangle = distances.bray_curtis([[1, 0], [1, 1], [0, 1]])
    rooted = ordination.pcoa(distances.from_matrix(np.sqrt(triangle.matrix)))
    return Numbers(
        rooted.eigenvalues[2],
        praise="Positive: the triangle closes, and Q has a real place off the line.",
        mistakes={
            "That is the first eigenvalue. Axes count from 1.": rooted.eigenvalues[1],
            "The triangle is still flat. Take roots of the distances, not of the counts.": 0,
            "That is the negative eigenvalue from before. Take the roots first.": (
                ordination.pcoa(triangle).lowest_eigenvalue
            ),
            "That is its percentage. Give the eigenvalue itself.": rooted.percent[2],
        },
    )


@check.question
def of_positive() -> Numbers:
    every = ordination.pcoa(distances.bray_curtis(data.load("bioenv").counts)).eigenvalues
    shown, positive = 100 * (every[1] + every[2]), every[every > 0].sum()
    return Numbers(
        shown / positive,
        praise="Nearly ten points lower, and not one site has moved.",
        mistakes={
            "That total still includes the negative eigenvalues.": shown / every.sum(),
            "You counted the negative ones as positive. Leave them out.": shown / every.abs().sum(),
            "That is axis 1 alone. Add axis 2.": 100 * every[1] / positive,
        },
    )


@check.question
def worse_stress() -> Numbers:
    given = distances.from_matrix(
        [[0, 0.2, 0.3, 0.8], [0.2, 0, 0.4, 0.9], [0.3, 0.4, 0, 0.5], [0.8, 0.9, 0.5, 0]]
    )
    points = [[0], [4], [3], [7]]
    stress = ordination.stress(given, points)
    pairs = ordination.shepard_table(given, points).sort_values("given")
    on_map, size = pairs["map"].to_numpy(), np.linalg.norm(pairs["map"])
    return Numbers(
        stress,
        praise="Nearly four times the stress of the first attempt.",
        nudge="Check that your staircase never falls, and that you divided by this map's squares.",
        mistakes={
            "One step is left: take the square root.": stress**2,
            "That is the sum of the squared misses. Compare it with the size of the map.": (
                (stress * size) ** 2
            ),
            "Divide by the squares of the map's distances, not of the staircase.": (
                stress * size / np.linalg.norm(pairs["fitted"])
            ),
            "Keep the pairs in order of their given dissimilarity, not of their new distance.": 0,
            "The staircase is not the distances sorted. Replace each falling run by its mean.": (
                np.linalg.norm(on_map - np.sort(on_map)) / size
            ),
        },
    )


@check.question
def alters_map() -> Choice:
    fish = data.load("doubs").counts.drop("s08")
    before = distances.bray_curtis(fish)
    after = {
        "a": distances.from_matrix(100 * before.matrix),
        "b": distances.from_matrix(np.sqrt(before.matrix)),
        "c": distances.bray_curtis(transform.root(fish)),
    }
    return Choice(
        min(after, key=lambda letter: distances.agreement(before, after[letter])),
        options=list(after),
        synonyms={form.format(letter): letter for letter in after for form in ("{}.", "({})")},
        praise="Only that one can change the order of the pairs.",
        mistakes={
            "Every value grows a hundredfold. Does any pair overtake another?": "a",
            "That would change a PCoA. But the larger of two values has the larger root.": "b",
        },
    )


@check.question
def worst_pair() -> Labels:
    fish = data.load("doubs").counts.drop("s08")
    pairs = ordination.nmds(distances.bray_curtis(fish)).shepard_table()
    misses = pairs["map"] - pairs["fitted"]
    return Labels(
        misses.abs().idxmax(),
        nudge='Give two labels, as in `["s02", "s03"]`.',
        praise="Even a map with a low stress misplaces some pairs.",
        mistakes={
            "That is the largest miss in one direction only. Take sizes, with `.abs()`.": (
                misses.idxmax() if misses.max() < -misses.min() else misses.idxmin()
            ),
            "NMDS does not aim at the given values. Compare the map with the staircase.": (
                (pairs["map"] - pairs["given"]).abs().idxmax()
            ),
        },
    )
