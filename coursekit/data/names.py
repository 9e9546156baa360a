"""What a column's name says about it."""

import re


def vertical_sense(name: str) -> str | None:
    """Whether the name is that of a "height", a "depth" or an "age"."""
    found = re.match(r"(height|depth|age)(?![a-z])", name.lower())
    return found[1] if found else None
