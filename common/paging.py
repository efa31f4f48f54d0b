"""Long lists a page at a time. Nothing is counted, so a list's size costs nothing."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

LAST_PAGE = 9_999_999


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    offset: int
    previous: int | None
    next: int | None


def page_of(rows: Any, number: str | None, size: int) -> Page[Any]:
    """The page of a queryset or list that a parameter asks for; the first if it is no number."""
    sound = number and number.isascii() and number.isdigit() and len(number) <= len(str(LAST_PAGE))
    page = max(1, int(number or 1)) if sound else 1
    offset = (page - 1) * size
    items = list(rows[offset : offset + size + 1])
    return Page(items[:size], offset, page - 1 or None, page + 1 if len(items) > size else None)
