"""Every file that can be made from a result, by name."""

from collections.abc import Callable

import pandas as pd
from matplotlib.figure import Figure

from coursekit.analysis import Result, Source, methods_paragraph, python_code
from coursekit.report.figures import FIGURES, FORMATS, figure, figure_bytes
from coursekit.report.page import report_page
from coursekit.report.spreadsheets import csv_bytes, excel_bytes
from coursekit.tables import choose

FILES = (
    *(f"{name}.{form}" for name in FIGURES for form in FORMATS),
    "scores.csv",
    "components.csv",
    "results.xlsx",
    "reproduce.py",
    "report.html",
)


def file_bytes(
    name: str, result: Result, source: Source, made: Callable[[str], bytes] | None = None
) -> bytes:
    """The contents of one of the `FILES`. The report takes its figures from `made`, if given."""
    stem, _, form = choose(name, FILES, "file").partition(".")
    if stem in FIGURES:
        return figure_bytes(figure(result, stem, on=Figure()), form)
    if form == "csv":
        return csv_bytes(result.scores if stem == "scores" else result.summary())
    if form == "xlsx":
        return excel_bytes(_sheets(result, source))
    if form == "py":
        return python_code(source, result.choices, list(FIGURES)).encode()
    read = made or (lambda name: file_bytes(name, result, source))
    return report_page(result, source, {name: read(f"{name}.svg") for name in FIGURES}).encode()


def _sheets(result: Result, source: Source) -> dict[str, pd.DataFrame]:
    methods = methods_paragraph(result, source.options.get("codes"))
    notes = pd.Index([*result.survey.notes, *result.notes, methods], name="notes")
    return {
        "samples": result.scores,
        "components": result.summary(),
        "axes": result.axes,
        "notes": pd.DataFrame(index=notes),
    }
