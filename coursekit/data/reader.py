"""Read a table of counts from a user's file."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path

import clevercsv
import pandas as pd
from charset_normalizer import from_bytes
from python_calamine import CalamineWorkbook

from coursekit.data.names import vertical_sense
from coursekit.data.survey import Survey
from coursekit.tables import as_counts, choose

Source = str | Path | bytes | memoryview


def _bytes(source: Source) -> bytes:
    return Path(source).read_bytes() if isinstance(source, str | Path) else bytes(source)


def sheet_names(source: Source) -> list[str]:
    """The sheets of a workbook. A text file has none."""
    raw = _bytes(source)
    is_book = raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    return CalamineWorkbook.from_filelike(io.BytesIO(raw)).sheet_names if is_book else []


def read_table(
    source: Source,
    *,
    name: str | None = None,
    sheet: str | None = None,
    samples_in: str = "rows",
    samples: Iterable[str] | None = None,
    components: Iterable[str] | None = None,
    codes: Mapping[str, float] | None = None,
    encoding: str | None = None,
) -> Survey:
    """Read counts from a text file or a workbook."""
    raw = _bytes(source)
    if sheet_names(raw):
        cells = pd.read_excel(io.BytesIO(raw), sheet or 0, header=None, engine="calamine")
    else:
        pages = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
        text = str(from_bytes(raw, cp_isolation=pages).best())
        separator = clevercsv.Sniffer().sniff(text[:5000], delimiters=",;\t").delimiter
        cells = pd.read_csv(io.StringIO(text), sep=separator, header=None, dtype=str)
    cells = cells.dropna(thresh=2).dropna(how="all", axis=1).fillna("").astype(str)
    if choose(samples_in, ("rows", "columns"), "place for samples") == "columns":
        cells = cells.T
    table = pd.DataFrame(
        cells.iloc[1:, 1:].to_numpy(), cells.iloc[1:, 0].tolist(), cells.iloc[0, 1:].tolist()
    )
    totals = [label for label in (*table.index, *table) if label.lower() == "total"]
    table = table.drop(index=totals, columns=totals, errors="ignore")
    numbers = table.replace({"": 0, **(codes or {})}).replace(",", ".", regex=True)
    numbers = numbers.apply(pd.to_numeric, errors="coerce")
    about = [c for c in table if vertical_sense(c) or numbers[c].isna().all()]
    about = [c for c in table if c in [*about, *(samples or ())] and c not in (components or ())]
    described = pd.DataFrame(
        {c: table[c] if numbers[c].isna().all() else numbers[c] for c in about}
    )
    notes = [f"Samples were read from the {samples_in}.", *(f"Set aside '{t}'." for t in totals)]
    counts = as_counts(numbers.drop(columns=about))
    title = name or (Path(source).name if isinstance(source, str | Path) else "Your table")
    return Survey(counts, described.reindex(counts.index), notes=tuple(notes), title=title)
