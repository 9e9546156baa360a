"""Checks for 20_species_and_environment."""

import numpy as np

from coursekit import data, distances, ordination
from coursekit.exercises import Checker, Choice, Numbers

check = Checker()
survey = data.load("bioenv")
counts, sites = survey.counts, survey.samples


def explained(*names: str) -> float:
    return ordination.cca(counts, sites[list(names)]).constrained_percent


@check.question
def pcoa_r2() -> Numbers:
    def r_squared(fit: ordination.Configuration, axes: tuple[int, ...] = (1, 2)) -> float:
        return ordination.fit_variables(fit, sites, axes).r_squared["pollution"]

    bray_map = ordination.pcoa(distances.bray_curtis(counts))
    return Numbers(
        r_squared(bray_map),
        praise="Pollution runs across this map too.",
        mistakes={
            "That is the R² on the CA. Fit the variables to the PCoA.": (
                r_squared(ordination.ca(counts))
            ),
            "That is the length of the arrow. R² is its square.": np.sqrt(r_squared(bray_map)),
            "That is axis 1 alone. Use the first two axes.": r_squared(bray_map, (1,)),
        },
    )


@check.question
def b_average() -> Numbers:
    found, pollution = counts["b"].head(4), sites["pollution"].head(4)
    return Numbers(
        np.average(pollution, weights=found),
        praise="Most of its individuals are at s3, which draws the average towards 5.4.",
        mistakes={
            "That is the plain mean of the four sites. Weight each by its count of b.": (
                pollution.mean()
            ),
            "That counts each site with b once. Count each individual once.": (
                pollution[found > 0].mean()
            ),
            "That is the weighted sum. Divide it by the number of individuals.": pollution @ found,
            "You divided by the number of sites. Divide by the number of individuals.": (
                pollution @ found / 4
            ),
            "That is the average over all 30 sites. Use the first four.": (
                np.average(sites["pollution"], weights=counts["b"])
            ),
        },
    )


@check.question
def shallowest() -> Choice:
    depths = (sites["depth"] @ counts / counts.sum()).sort_values()
    return Choice(
        depths.index[0],
        options=list(counts),
        praise="It lies opposite the arrow, so it lives where depth is least.",
        nudge="Drop each species at right angles onto the line of the depth arrow.",
        mistakes={
            "That one lives deepest. The arrow points towards larger values.": depths.index[-1],
            "That one is second. Another falls still farther behind the arrow.": depths.index[1],
        },
    )


@check.question
def pollution_own() -> Numbers:
    pollution, depth = explained("pollution"), explained("depth")
    both = explained("pollution", "depth")
    return Numbers(
        both - depth,
        praise="Pollution keeps nearly all of its share when depth goes first.",
        mistakes={
            "That is pollution alone, which includes the part that depth shares.": pollution,
            "That is depth's own part. Let depth go first.": both - pollution,
            "That takes away all of depth's share, though only some of it overlaps.": (
                pollution - depth
            ),
            "That is the two together. Take away what depth explains.": both,
            "That is the shared part, which depth can explain too.": pollution + depth - both,
            "You took away depth's own part. What the two share must go instead.": (
                pollution - (both - pollution)
            ),
        },
    )


@check.question
def by_luck() -> Numbers:
    samples, measurements, categories = 21, 6, 7
    constraints = measurements + categories - 1
    return Numbers(
        100 * constraints / (samples - 1),
        praise="Random numbers would have done as well as the manuscript.",
        mistakes={
            "The rock type is more than one constraint: it becomes several 0/1 columns.": (
                100 * (measurements + 1) / (samples - 1)
            ),
            "One category is known from the others, and is no further constraint.": (
                100 * (constraints + 1) / (samples - 1)
            ),
            "Divide by one less than the number of samples.": 100 * constraints / samples,
            "Both the categories and the samples count as one fewer than they are.": (
                100 * (constraints + 1) / samples
            ),
            "That is the number of constraints. What percentage would they explain?": constraints,
        },
    )


@check.question
def by_position() -> Numbers:
    mites = data.load("mite")
    along = ordination.cca(mites.counts, mites.samples["y"])
    on_map = ordination.fit_variables(ordination.ca(mites.counts), mites.samples["y"])
    return Numbers(
        along.constrained_percent,
        praise="Position alone explains three quarters as much as water does.",
        mistakes={
            "That is the constrained inertia. Give it as a percentage of the total.": (
                along.constrained_inertia
            ),
            "That is the inertia × 100. The total is not 1, so divide by it too.": (
                100 * along.constrained_inertia
            ),
            "That is how well the map predicts y. Use a CCA to ask the reverse.": (
                100 * on_map.r_squared["y"]
            ),
            "That is its share of the constrained inertia. Use the total inertia.": 100,
            "That is x, the position across the plot. Use y.": (
                ordination.cca(mites.counts, mites.samples["x"]).constrained_percent
            ),
        },
    )
