"""How much inertia variables explain when they have nothing to do with the table."""

import numpy as np
import pandas as pd

from coursekit.ordination.constraints import orthonormal
from coursekit.ordination.correspondence import analysable
from coursekit.ordination.standardized import standardized_residuals
from coursekit.tables import Table, as_counts, progress, whole_number


def explained_by_chance(counts: Table, most: int, tries: int = 200, seed: int = 0) -> pd.DataFrame:
    """The percentage of the inertia that a CCA explains with 1 to `most` random normal variables.

    There is a row for each try, and a column for each number of variables. If the samples have
    equal totals, q variables explain q / (samples - 1) of the inertia on average.
    """
    z, masses, *_ = standardized_residuals(analysable(as_counts(counts)))
    most = whole_number(most, "The number of random variables", 1, len(z) - 1)
    tries = whole_number(tries, "The number of tries", 1)
    if (total := (z**2).sum()) < 1e-26:
        raise ValueError("Every sample has the same profile, so there is no inertia to explain.")
    percent = []
    # A stream for each try, so that its first variables are the same whatever `most` is.
    for random in progress(np.random.default_rng(seed).spawn(tries), "Random variables"):
        basis = orthonormal(random.normal(size=(most, len(z))).T, masses)[0]
        percent.append(100 * ((basis.T @ z) ** 2).sum(axis=1).cumsum() / total)
    return pd.DataFrame(
        percent,
        pd.RangeIndex(1, tries + 1, name="try"),
        pd.RangeIndex(1, most + 1, name="variables"),
    )
