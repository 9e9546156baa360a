"""Words for the reader's errors and notes, which show in Python, a widget and a terminal alike."""

import json
from collections.abc import Iterable

from coursekit.tables import listing


class NoTable(ValueError):
    """Nothing here looks like counts, so a workbook's next sheet is worth a try."""


def quoted(texts: Iterable[object], most: int = 8) -> str:
    """List texts in a sentence, cutting long ones short."""
    return listing(texts, most, lambda text: f"'{str(text)[:70]}{'…' * (len(str(text)) > 70)}'")


def option(name: str, value: object, typed: str) -> str:
    """An option as it is given in Python, and as it is typed after `coursekit analyse`."""
    return f"({name}={json.dumps(value, ensure_ascii=False)} in Python, {typed} in a terminal)"


def code_option(text: str, value: float) -> str:
    dashed = "=" if text.startswith("-") else " "  # or the terminal takes it for an option
    return option("codes", {text: value}, f'--code{dashed}"{text}={value}"')


def role_option(role: str, column: str) -> str:
    return option(role, [column], f'--{role} "{column}"')


TURN = option("samples_in", "columns", "--samples-in columns")
