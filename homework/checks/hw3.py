"""The data and the checks of hw3."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from coursekit import data, describe, distances, ordination, transform
from coursekit.exercises import Axes, Checker, Labels, Numbers

check = Checker()
mite = data.load("mite")


class Cores(NamedTuple):
    counts: pd.DataFrame
    water: pd.Series
    lost: pd.DataFrame
    lost_water: pd.Series
    core: str
    species: str
    neighbour: str


def draw(random: np.random.RandomState) -> Cores | None:
    """45 of the 70 cores, and four more that have "lost their labels"."""
    shuffled = random.permutation(mite.counts.index)
    kept, lost, letters = sorted(shuffled[:45]), shuffled[45:49], list("WXYZ")
    counts = mite.counts.loc[kept]
    counts = counts.loc[:, counts.sum() > 0]
    water = mite.samples["WatrCont"].rename("water (g/l)")
    core, species = shuffled[0], random.choice(counts.columns[counts.sum() >= 200])

    fit = ordination.ca(counts)
    apart = distances.euclidean(fit.rows()[[1, 2]]).matrix[core].drop(core)
    builders = fit.contributions("columns")[1].nlargest(4)
    by_rank, by_value = (fit.rows()[1].corr(water, method) for method in ("spearman", "pearson"))
    is_fair = (
        fit.eigenvalues[1] > 1.15 * fit.eigenvalues[2] > 1.15**2 * fit.eigenvalues[3]
        and builders.iloc[2] > 1.05 * builders.iloc[3]
        and apart.min() > 0.05
        and abs(ordination.residuals(counts).at[core, species]) > 0.005
        and abs(by_rank) > 0.55
        and abs(by_rank - by_value) > 0.011
    )
    if not is_fair:
        return None
    return Cores(
        counts,
        water[kept],
        mite.counts.loc[lost, counts.columns].set_axis(letters),
        water[lost].set_axis(letters),
        str(core),
        str(species),
        str(apart.idxmin()),
    )


@check.question
def loudest(mine: Cores) -> Numbers:
    variances, sds, totals = mine.counts.var(), mine.counts.std(), mine.counts.sum()
    return Numbers(
        100 * variances.max() / variances.sum(),
        praise="With equal say, each species would have about 3%.",
        mistakes={
            "Those are standard deviations. PCA shares out variances.": 100 * sds.max() / sds.sum(),
            "That is its share of the mites, not of the variance.": (
                100 * totals.max() / totals.sum()
            ),
        },
        nudge="Take each column's variance, and compare the largest with their sum.",
    )


@check.question
def top_three(mine: Cores) -> Numbers:
    def made_by(fit: ordination.Ordination, side: str = "rows", cores: int = 3) -> float:
        return 100 * fit.contributions(side)[1].nlargest(cores).sum()

    raw = ordination.pca(mine.counts)
    return Numbers(
        made_by(raw),
        praise="If all the cores had an equal say, three would make 6.7%.",
        mistakes={
            "That is the PCA of standardized counts. Leave them as they are.": made_by(
                ordination.pca(mine.counts, standardize=True)
            ),
            "That is CA. This question is still about PCA.": made_by(ordination.ca(mine.counts)),
        },
        nudge="Use the contributions of the rows to axis 1, and add the three largest.",
    )


@check.question
def residual(mine: Cores) -> Numbers:
    cell = mine.core, mine.species
    observed, expected = mine.counts.at[cell], ordination.expected_counts(mine.counts).at[cell]
    return Numbers(
        ordination.residuals(mine.counts).at[cell],
        mistakes={
            "You have worked in counts. Turn both into shares of the grand total first.": (
                (observed - expected) / np.sqrt(expected)
            ),
            "That is observed minus expected, in mites. It is not yet standardized.": (
                observed - expected
            ),
            "Divide by the square root of the expected share, not by the share itself.": (
                (observed - expected) / expected
            ),
        },
        nudge="You need three shares of the grand total: the cell's, its row's and its column's.",
    )


@check.question
def shown(mine: Cores) -> Numbers:
    fit = ordination.ca(mine.counts)
    roots = np.sqrt(fit.eigenvalues)
    return Numbers(
        fit.percent[[1, 2]].sum(),
        mistakes={
            "That is axis 1 alone. The map has two axes.": fit.percent[1],
            "Those are singular values. The eigenvalues are their squares.": (
                100 * roots[[1, 2]].sum() / roots.sum()
            ),
            "That is the inertia on the map. What percentage of the total is it?": (
                fit.eigenvalues[[1, 2]].sum()
            ),
        },
        nudge="Add the first two eigenvalues, and compare them with the total inertia.",
    )


@check.question
def builders(mine: Cores) -> Labels:
    fit = ordination.ca(mine.counts)
    return Labels(
        fit.contributions("columns")[1].nlargest(3).index,
        mistakes={
            "Those lie farthest out, but a rare species can lie far out and pull little.": (
                fit.columns()[1].abs().nlargest(3).index
            ),
            "Those are cores. The question asks for species.": (
                fit.contributions("rows")[1].nlargest(3).index
            ),
        },
        nudge="A contribution takes account of both mass and position.",
    )


@check.question
def agreement(mine: Cores) -> Numbers:
    def with_water(fit: ordination.Ordination, axis: int = 1) -> float:
        return abs(fit.rows()[axis].corr(mine.water, method="spearman"))

    fit = ordination.ca(mine.counts)
    return Numbers(
        with_water(fit),
        praise="And the analysis was never told about the water.",
        mistakes={
            "That is axis 2.": with_water(fit, 2),
            "That is Pearson's r of the values. Correlate their ranks.": abs(
                fit.rows()[1].corr(mine.water)
            ),
        },
        nudge="Correlate the ranks of the cores' CA scores with the ranks of `water`.",
    )


@check.question
def visible(mine: Cores) -> Numbers:
    fit, pair = ordination.ca(mine.counts), (mine.core, mine.neighbour)
    true = distances.chi_square(mine.counts).between(*pair)
    principal, standard = (
        distances.euclidean(fit.rows(scaling)[[1, 2]]).between(*pair)
        for scaling in ("principal", "standard")
    )
    return Numbers(
        principal / true,
        praise="A map can only shrink distances. Neighbours on it need not be alike.",
        mistakes={
            "Those are standard coordinates, which stretch the map.": standard / true,
            "That is upside down: the map's distance goes on top.": true / principal,
            "Those are squared distances.": (principal / true) ** 2,
        },
        nudge="Use Pythagoras on the principal coordinates, and then `distances.chi_square`.",
    )


@check.question
def placed(mine: Cores) -> Axes:
    fit, profiles = ordination.ca(mine.counts), transform.profiles(mine.lost)
    return Axes(
        fit.project(mine.lost)[1],
        mistakes={
            "You have averaged the species' principal coordinates. Use their standard ones.": (
                profiles @ fit.columns()[1]
            ),
            "Those are weighted sums. An average also divides by the core's total.": (
                mine.lost @ fit.columns("standard")[1]
            ),
            "Those are the cores' standard coordinates. Give principal ones.": (
                fit.project(mine.lost, "standard")[1]
            ),
        },
        nudge="Keep the CA of your 45 cores as it is: the lost ones must not move its axes.",
    )


@check.question
def estimates(mine: Cores) -> Numbers:
    fit = ordination.ca(mine.counts)
    scores, lost = fit.rows()[1], fit.project(mine.lost)[1]
    line, other = describe.regression(scores, mine.water), describe.regression(mine.water, scores)
    return Numbers(
        line.intercept + line.slope * lost,
        praise="Now see how close they are.",
        mistakes={
            "That is the other regression line, solved backwards. Predict water from the score.": (
                (lost - other.intercept) / other.slope
            ),
            "The lost cores and the line disagree about which way axis 1 points.": (
                line.intercept - line.slope * lost
            ),
            "The intercept is missing.": line.slope * lost,
        },
        nudge="The line and the lost cores must both use principal coordinates on axis 1.",
    )
