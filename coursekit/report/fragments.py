"""Pieces of HTML that the report and the workbench share. Whatever goes in is escaped."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from coursekit.analysis import Result, Source, methods_paragraph

MOST_ROWS = 200


def what_was_read(result: Result) -> str:
    """The table's size, the reader's notes and the analysis's own."""
    survey = result.survey
    rows, columns = survey.counts.shape
    facts = [
        f"{rows:,} samples and {columns:,} components.",
        *survey.notes,
        *([f"Source: {survey.source}"] if survey.source else []),
    ]
    return (
        f"<h2>What was read</h2>{_bullets(facts)}<h2>What was decided</h2>{_bullets(result.notes)}"
    )


def diagnosis(result: Result) -> str:
    return f"<h2>Is CA axis 1 a gradient?</h2>{_bullets(result.diagnosis)}"


def methods(result: Result, source: Source) -> str:
    paragraph = methods_paragraph(result, source.options.get("codes"))
    return f"<h2>Methods</h2><p>{escape(paragraph)}</p>"


def tables(result: Result) -> str:
    """The axes, and the components and samples that matter most to axis 1."""
    samples = result.summary("rows")
    samples.insert(0, "grains", result.grains.round(1).map("{:g}".format))
    parts = {
        "Axes": result.axes.rename_axis("axis"),
        "Components": _foremost(result.summary(), result.fit.prominence("columns", [1])),
        "Samples": _foremost(samples, result.fit.prominence("rows", [1])),
    }
    cut = f" (the {MOST_ROWS} that matter most to axis 1)"
    sizes = {"Samples": len(result.table.active), "Components": len(result.order)}
    return "".join(
        f"<h2>{title}{cut * (sizes.get(title, 0) > MOST_ROWS)}</h2>{_table(table)}"
        for title, table in parts.items()
    )


def _bullets(sentences: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(sentence)}</li>' for sentence in sentences)}</ul>"


def _foremost(table: pd.DataFrame, prominence: pd.Series) -> pd.DataFrame:
    return table.drop(prominence.sort_values(ascending=False).index[MOST_ROWS:])


def _table(table: pd.DataFrame) -> str:
    flat = table.rename_axis(columns=None).reset_index()
    html = flat.to_html(
        index=False, border=0, escape=True, na_rep="", float_format="{:z.3f}".format
    )
    return f'<div style="overflow-x: auto">{html}</div>'
