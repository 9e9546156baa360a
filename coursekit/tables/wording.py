"""Pieces of messages, so that every error and warning speaks in the same way."""

import inspect
import warnings
from collections.abc import Callable, Collection, Iterable, Sized
from itertools import islice
from math import inf, isfinite, nan
from numbers import Integral, Real


class DataWarning(UserWarning):
    """The result is right, but there is something about the data that you should know."""


# Python shows a warning once per line of code. A student who runs a cell again should see it again.
warnings.simplefilter("always", DataWarning, append=True)


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in the library the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(("coursekit.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DataWarning, stacklevel=level)


def listing(
    labels: Iterable[object], most: int = 8, write: Callable[[object], str] = "'{}'".format
) -> str:
    """Quote labels in a sentence: 'a', 'b' and 'c'."""
    labels = labels if isinstance(labels, Sized) else list(labels)
    names = [write(label) for label in islice(labels, most)]
    if len(labels) > most:
        names.append(f"{len(labels) - most:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def choose(word: str, options: Collection[str], what: str) -> str:
    """Return the word if it is one of the options."""
    if not isinstance(word, str) or word not in options:
        raise ValueError(f"There is no {what} {word!r}. The choices are {listing(options, 30)}.")
    return word


def whole_number(value: object, what: str, low: int, high: int | None = None) -> int:
    """Return the value if it is a whole number in range."""
    if isinstance(value, Integral) and low <= int(value) <= (int(value) if high is None else high):
        return int(value)
    allowed = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise ValueError(f"{what} must be a whole number {allowed}, not {value!r}.")


def number_from(
    value: object, what: str, low: float, high: float = inf, above: bool = False
) -> float:
    """Return the value if it is a finite number in range. `above` rules out `low` itself."""
    number = float(value) if isinstance(value, Real) else nan
    if isfinite(number) and low <= number <= high and not (above and number == low):
        return number
    allowed = f"above {low:g}" if above else f"of at least {low:g}"
    allowed = allowed if high == inf else f"from {low:g} to {high:g}"
    raise ValueError(f"{what} must be a number {allowed}, not {value!r}.")
