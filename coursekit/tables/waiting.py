"""Show progress on long work, and nothing on short work."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
    """The same items. If they take over two seconds, a bar shows until the last is done."""
    from tqdm.auto import tqdm

    return tqdm(items, desc=what, total=total, delay=2, leave=False)
