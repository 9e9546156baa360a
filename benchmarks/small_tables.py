"""Every method on a table of the course's size, beside prince's CA of it."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from benchmarks.ordination import prince_ca
from benchmarks.race import race, timed
from coursekit import cluster, data, distances, gradient, ordination


def run(quick: bool) -> pd.DataFrame:
    names = ["mite", "dune"][: 1 if quick else None]
    return pd.DataFrame([line for name in names for line in _methods(data.load(name))])


def _methods(survey: data.Survey) -> list[dict]:
    counts, d = survey.counts, distances.bray_curtis(survey.counts)
    methods: dict[str, Callable] = {
        "CA": partial(ordination.ca, counts),
        "PCA": partial(ordination.pca, counts),
        "DCA": partial(ordination.dca, counts),
        "CCA": partial(ordination.cca, counts, survey.samples.iloc[:, :3]),
        "PCoA": partial(ordination.pcoa, d),
        "NMDS": partial(ordination.nmds, d),
        "Relay index": partial(gradient.relay_index, counts),
        "Bray-Curtis": partial(distances.bray_curtis, counts),
        "Chi-square": partial(distances.chi_square, counts),
        "Jaccard": partial(distances.jaccard, counts),
        "Gower": partial(distances.gower, survey.samples),
        "Average linkage": partial(cluster.hierarchical, d, "average"),
        "Ward with masses": partial(cluster.ward_on_profiles, counts),
        "k-means, 100 starts": partial(cluster.k_means, counts, 4),
    }
    peer = {"prince's CA": timed(partial(prince_ca, counts, 2))}
    return [race(name, counts.shape, call, peer, None) for name, call in methods.items()]
