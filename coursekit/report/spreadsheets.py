"""Write tables that a spreadsheet opens without running or rewriting their labels."""

import re
from collections.abc import Mapping
from io import BytesIO

import pandas as pd
from pandas.api.types import is_numeric_dtype

PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d*[1-9])?")  # is shown as it was written
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
NUMBER_OR_DATE = re.compile(r"\s*\.?\d[\d.,:/\- ]*([eE][+-]?\d+|%)?")  # 007, 1.10, 3-4, 2E5


def csv_bytes(table: pd.DataFrame, index: bool = True) -> bytes:
    """The table as CSV, in the form of UTF-8 that Excel recognizes.

    CSV has no way to mark a cell as text. So text that a spreadsheet would run as a formula, or
    turn into a number or a date, gets an apostrophe in front. Numbers are left alone.

    >>> csv_bytes(pd.DataFrame({"x": [-1, 2]}, ["=1+1", "007"])).decode("utf-8-sig").split()
    [',x', "'=1+1,-1", "'007,2"]
    """
    safe = table.apply(lambda column: column if is_numeric_dtype(column) else column.map(_as_text))
    safe = safe.rename(index=_as_text, columns=_as_text).rename_axis(_as_text(table.index.name))
    return safe.to_csv(index=index, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if not isinstance(cell, str) or PLAIN_NUMBER.fullmatch(cell):
        return cell
    return f"'{cell}" if FORMULA.match(cell) or NUMBER_OR_DATE.fullmatch(cell) else cell


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook with one sheet for each table. Every label is stored as exactly its text."""
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

    file = BytesIO()
    options = {"in_memory": True, "nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd"}
    with Workbook(file, options) as book:
        bold = book.add_format({"bold": True})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, Worksheet.write_string)  # and never as a formula or a link
            sheet.write_row(0, 0, [table.index.name, *table.columns], bold)
            cells = table.astype(object).where(table.notna(), None)
            for number, row in enumerate(cells.itertuples(name=None), start=1):
                sheet.write_row(number, 0, row)
            sheet.set_column(0, table.shape[1], 15)
            sheet.freeze_panes(1, 1)
    return file.getvalue()
