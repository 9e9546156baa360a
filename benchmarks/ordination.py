"""CA and DCA of large tables."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import prince
from skbio.stats import ordination as skbio

from benchmarks import tables
from benchmarks.race import in_r, race, timed
from coursekit import ordination

# Samples, components and niche width: long, square and wide, both full and mostly zeros.
CA_TABLES = [
    (5000, 100, 0.3),
    (700, 720, 0.05),
    (150, 4000, 0.1),
    (100_000, 30, 0.3),
    (9000, 600, 0.04),
    (1900, 1700, 0.2),
]
DCA_TABLES = [(2000, 300, 0.05), (2000, 300, 0.3), (600, 2500, 0.08), (20_000, 450, 0.04)]


def run(quick: bool) -> pd.DataFrame:
    return pd.DataFrame([*_ca(quick), *_sparse_ca(quick), *_dca(quick)])


def our_ca(counts: Any, axes: int | None) -> np.ndarray:
    fit = ordination.ca(counts, axes)
    fit.rows(), fit.columns()
    return fit.eigenvalues.to_numpy()[:2]


def prince_ca(counts: pd.DataFrame, axes: int | None) -> np.ndarray:
    every = min(counts.shape) - 1
    fit = prince.CA(axes or every, engine="sklearn" if axes else "scipy").fit(counts)
    fit.row_coordinates(counts), fit.column_coordinates(counts)
    return fit.eigenvalues_[:2]


def _skbio_ca(counts: pd.DataFrame) -> np.ndarray:
    return skbio.ca(counts).eigvals.to_numpy()[:2]


def _ca(quick: bool) -> Iterator[dict]:
    for samples, components, width in CA_TABLES[: 1 if quick else None]:
        counts = tables.counts(samples, components, width)
        every_axis = in_r(counts, vegan="cca(x)$CA$eig[1:2]", ca="ca(x)$sv[1:2]^2")
        if samples >= components:  # scikit-bio accepts no others
            every_axis["scikit-bio"] = timed(partial(_skbio_ca, counts))
        for axes, work in ((None, "CA, all axes"), (2, "CA, two axes")):
            peers = every_axis | {"prince": timed(partial(prince_ca, counts, axes))}
            randomized = "prince" if axes else ""
            yield race(work, counts.shape, partial(our_ca, counts, axes), peers, 1e-8, randomized)


def _sparse_ca(quick: bool) -> Iterator[dict]:
    """The peers would have to fill these in, so they are left out."""
    for samples in (10_000,) if quick else (10_000, 100_000, 1_000_000):
        counts = tables.sparse_counts(samples, 2000)
        yield race("CA, two axes, SciPy sparse", counts.shape, partial(our_ca, counts, 2), {})


def _dca(quick: bool) -> Iterator[dict]:
    def lengths(counts: pd.DataFrame) -> np.ndarray:
        return ordination.dca(counts).lengths.to_numpy()[:2]

    for samples, components, width in DCA_TABLES[: 1 if quick else None]:
        counts = tables.counts(samples, components, width)
        peers = in_r(counts, decorana="apply(decorana(x)$rproj[, 1:2], 2, max)")
        yield race("DCA", counts.shape, partial(lengths, counts), peers, 5e-3)
