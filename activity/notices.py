"""Kinds of notice. Each app declares its own, as subclasses of `Notice`.

A notice is stored as a `Fact` with no sentence in it, and worded afresh for each reader.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity.categories import Category

KINDS: dict[str, type["Notice"]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Declared:
    def __init_subclass__(cls, kind: str = "") -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        if kind:
            assert issubclass(cls, Notice) and kind not in KINDS
            cls.kind, KINDS[kind] = kind, cls


class Notice(_Declared):
    """Something that happened. A subclass's fields are players, lists of them, or JSON values.

    Its `kind` and its fields' names are stored, so they never change. A new field needs a default.
    """

    kind: ClassVar[str]
    sentence: ClassVar[StrOrPromise] = ""
    """With a `%(field)s` for any of `words`."""
    category: ClassVar[Category] = Category.CLUBS
    """The row of a reader's settings that says whether it goes to their inbox, mail and phone."""
    logged: ClassVar[bool] = False
    """Whether it stays in its subject's log. Otherwise it is kept only while an inbox has it."""
    quotes_actor: ClassVar[bool] = False
    """Whether it goes with its actor's account, because `text` is theirs."""

    subject: Any = None
    """The match, club or tournament that it is about, and is deleted with."""
    actor: Player | None = None
    text: str = ""
    """What somebody typed, such as a reason."""

    def readers(self) -> Iterable[Player]:
        """Who must be told. The actor never is."""
        return ()

    def recipients(self) -> Iterable[Player]:
        """The readers, with its people in place of any team."""
        return self.readers()

    def key(self) -> str:
        """In an inbox, a notice makes any earlier one with the same key obsolete."""
        return ""

    def url(self) -> str:
        return str(self.subject.get_absolute_url()) if self.subject else ""

    def words(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            name: ", ".join(map(str, value)) if isinstance(value, list) else value
            for name, value in values.items()
        }

    def describe(self) -> str:
        """As a log has it."""
        return str(self.sentence) % self.words()

    def line_for(self, reader: Player) -> str:
        """As this reader's inbox has it."""
        return self.describe()

    def details(self) -> str:
        """What a mail adds to the line, such as the whole of a message."""
        return ""


class PersonalNotice(Notice):
    """For one player."""

    to: Player

    def readers(self) -> Iterable[Player]:
        return [self.to]


class Bulletin(Notice):
    """For a club's chat groups and webhooks. Its kind is `bulletin.` and the webhook's type."""

    label: ClassVar[StrOrPromise] = ""
    """What a director ticks to have it posted. Without one, it always is."""

    @classmethod
    def type(cls) -> str:
        return cls.kind.removeprefix("bulletin.")

    def payload(self) -> dict[str, Any]:
        """The webhook's `data`, to which the `text` and the `url` are added."""
        return {}


def bulletin_choices() -> list[tuple[str, StrOrPromise]]:
    bulletins = (each for each in KINDS.values() if issubclass(each, Bulletin))
    return [(each.type(), each.label) for each in bulletins if each.label]


class Sentence(Notice, kind="sentence"):
    """A line that was stored as finished text, as all were in the first release."""

    line: str
    address: str = ""

    def describe(self) -> str:
        return self.line

    def url(self) -> str:
        return self.address
