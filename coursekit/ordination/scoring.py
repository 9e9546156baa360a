"""Score an axis against a gradient that is known from outside the table."""

import numpy as np
import pandas as pd

from coursekit.tables import Values, as_numbers, as_values, constant_columns, listing


def recovery(scores: pd.Series, truth: Values) -> pd.Series:
    """How well the scores follow the truth, whichever way the axis points.

    "order" is the size of Spearman's rank correlation, and "r" that of Pearson's. "error %" is the
    root mean square miss when the truth is read off the axis by a straight line, as a percentage
    of the truth's range.
    """
    scores = pd.Series(scores)
    both = as_numbers(
        pd.DataFrame({"scores": scores, "truth": as_values(truth, scores.index, "true values")})
    )
    if len(constant := constant_columns(both)):
        raise ValueError(f"Every sample has the same value of {listing(constant)}: both must vary.")
    r, order = (abs(np.corrcoef(table.to_numpy().T)[0, 1]) for table in (both, both.rank()))
    known = both["truth"].to_numpy()
    miss = known.std() * np.sqrt(1 - r**2)
    return pd.Series({"order": order, "r": r, "error %": 100 * miss / np.ptp(known)})
