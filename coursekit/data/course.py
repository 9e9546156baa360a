"""The course's data sets."""

import tomllib
from pathlib import Path

import pandas as pd

from coursekit.data.survey import Survey
from coursekit.folders import DATA
from coursekit.tables import choose


def load(name: str) -> Survey:
    """Read one of the data sets in `catalogue()`.

    >>> load("conodonts").counts.shape
    (20, 10)
    """
    folder = DATA / choose(name, _names(), "data set")
    about = tomllib.loads((folder / "about.toml").read_text(encoding="utf-8"))
    counts, samples, variables = (
        _read(folder / f"{part}.csv") for part in ("counts", "samples", "variables")
    )
    index = samples.index if counts.empty else counts.index
    for column, classes in about.get("ordered", {}).items():
        samples[column] = pd.Categorical(samples[column], classes, ordered=True)
    credits = {key: about[key] for key in ("title", "values", "source", "licence")}
    return Survey(
        counts.reindex(index), samples.reindex(index), variables, tuple(about["notes"]), **credits
    )


def catalogue() -> pd.DataFrame:
    """Every data set, with its size, source and licence."""
    surveys = {name: load(name) for name in _names()}
    columns = ["title", "samples", "components", "values", "licence", "source"]
    rows = [(s.title, *s.counts.shape, s.values, s.licence, s.source) for s in surveys.values()]
    return pd.DataFrame(rows, pd.Index(surveys, name="name"), columns)


def _names() -> list[str]:
    return sorted(about.parent.name for about in DATA.glob("*/about.toml"))


def _read(path: Path) -> pd.DataFrame:
    if not path.exists():
        return pd.DataFrame()
    # Only an empty cell is missing: "None" is a real class of shrub cover.
    return pd.read_csv(path, index_col=0, keep_default_na=False, na_values=[""])
