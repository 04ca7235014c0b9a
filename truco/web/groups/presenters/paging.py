"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import Final

PAGE_ROWS: Final = 40


def paged[T](rows: Sequence[T], page: int, view: str) -> tuple[Sequence[T], dict[str, object]]:
    """The rows on a page, from 0, and the context of `pager.html`."""
    start = page * PAGE_ROWS
    links: dict[str, object] = {
        "before": page > 0 and f"{view}/{page - 1}",
        "after": start + PAGE_ROWS < len(rows) and f"{view}/{page + 1}",
    }
    return rows[start : start + PAGE_ROWS], links
