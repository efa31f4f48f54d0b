"""The parts of pages that many people watch at once.

A shared part is the same for every reader, so it is rendered once and pushed to them all. A
personal part is fetched by its reader, but only when its stamp says that it has changed.
"""

from abc import ABC, abstractmethod
from collections.abc import Set
from hashlib import sha256
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from common.versions import version_of

SOURCES: dict[str, type["Source"]] = {}


class Part(NamedTuple):
    stamp: str
    html: SafeString | None = None
    """None for a personal part."""


NO_PART = Part("none")


class Source(ABC):
    """Something that pages show, such as a tournament, as it was read at one moment.

    The part `draw?round=2` is the HTML that a method `shared_draw(query)` gives. Or else a method
    `personal_draw(query)` gives plain values that change whenever the part does.
    """

    kind: ClassVar[str]
    """Its topics are `<kind>.<key>`."""
    topic: str

    def __init_subclass__(cls) -> None:
        SOURCES[cls.kind] = cls

    @classmethod
    @abstractmethod
    def find(cls, key: str) -> Self | None: ...

    @abstractmethod
    def readers(self, player_ids: Set[int | None]) -> Set[int | None]:
        """Those of these who may see it now. None stands for everybody who is not signed in."""

    def part(self, name: str) -> Part:
        kind, __, query = name.partition("?")
        if render := getattr(self, f"shared_{kind}", None):
            html = render(QueryDict(query))
            return Part(version_of(sha256(html.encode()).digest()), html)
        if shown := getattr(self, f"personal_{kind}", None):
            return Part(version_of(shown(QueryDict(query))))
        return NO_PART


def render_shared(template: str, query: QueryDict, context: dict[str, Any]) -> SafeString:
    """Of a request, a shared part knows only its own query. So it cannot show who asked."""
    html = render_to_string(template, context | {"request": SimpleNamespace(GET=query)})
    return mark_safe(html.strip())
