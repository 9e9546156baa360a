"""Checks for 18_your_own_data."""

import pandas as pd

from coursekit import analysis, data, ordination
from coursekit.exercises import Checker, Choice, Numbers

check = Checker()
survey = data.read_table(analysis.EXAMPLE_SHEET, codes={"tr": 0.5})
result = analysis.run(survey, analysis.Choices(positive="Crinoids"))


@check.question
def peloid_share() -> Numbers:
    points = survey.counts.loc["N03"]
    share = result.percentages(["Peloids"]).at["N03", "Peloids"]
    return Numbers(
        share,
        praise="Fewer than a fifth of the points, but over two fifths of the grains.",
        mistakes={
            "That is a share of all 300 points. Take off the matrix and the cement first.": (
                100 * points["Peloids"] / points.sum()
            ),
            "You took off the matrix. The cement is not grains either.": (
                100 * points["Peloids"] / points.drop("Micrite matrix").sum()
            ),
            "That is a proportion. Give it as a percentage.": share / 100,
            "That is the number of grains. What percentage of them are peloids?": (
                result.grains["N03"]
            ),
        },
    )


@check.question
def poorest() -> Choice:
    return Choice(
        result.grains.idxmin(),
        praise="Its place on the log rests on 47 grains, and not on 300.",
        mistakes={
            "That one has the most grains. Look for the fewest.": result.grains.idxmax(),
            "That is the number of grains. Give the name of the thin section.": result.grains.min(),
        },
    )


@check.question
def north_index() -> Choice:
    south = survey.samples.index[survey.samples["Section"] == "South quarry"]
    left_out, supplementary = (
        analysis.run(survey, choices).index["N01"]
        for choices in (analysis.Choices(leave_out=south), analysis.Choices(supplementary=south))
    )
    return Choice(
        "same" if abs(left_out - supplementary) < 1e-9 else "different",
        options=["same", "different"],
        praise="A supplementary sample is drawn on the axes and has no say in them.",
        mistakes={"Which samples shape the axes in each of the two analyses?": "different"},
    )


@check.question
def rank_eigenvalue() -> Numbers:
    ranks = pd.DataFrame([[3, 2, 0, 0], [2, 3, 1, 0], [0, 2, 3, 1], [0, 0, 2, 3]])

    def fit(rare: float, common: float, abundant: float) -> ordination.Ordination:
        return ordination.ca(ranks.replace({1: rare, 2: common, 3: abundant}))

    steep = fit(2, 15, 60)
    return Numbers(
        steep.eigenvalues[1],
        praise="Steeper codes make the beds more distinct, in just the same order.",
        mistakes={
            "That is with the codes 1, 2 and 3. Read the sheet again with the new ones.": (
                fit(1, 2, 3).eigenvalues[1]
            ),
            "That is the total inertia. Give the first eigenvalue.": steep.total_inertia,
            "That is the percentage. Give the eigenvalue itself.": steep.percent[1],
        },
    )


@check.question
def agreement() -> Numbers:
    core = data.load("abernethy")

    def with_depth(transform: str) -> float:
        index = analysis.run(core, analysis.Choices(transform=transform)).index
        return abs(index.corr(core.samples["depth_cm"], method="spearman"))

    return Numbers(
        with_depth("presence"),
        praise="The order of the samples survives the change.",
        mistakes={
            "That is with no transformation.": with_depth("none"),
            "Give it without its sign, which is arbitrary.": -with_depth("presence"),
        },
    )
