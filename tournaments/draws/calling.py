"""Which of a club's playable pairings are called now, and to which tables."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum


class Hold(StrEnum):
    """What a pairing waits for, although both its players are known."""

    PLAYERS = "players"
    TABLE = "table"
    SESSION = "session"
    RE_ENTRIES = "re_entries"


@dataclass(frozen=True, slots=True)
class Candidate:
    pairing: int
    event: str
    people: Sequence[int]
    room: Hashable = None
    """Whose tables it is played at. None if it needs no table."""
    last_table: int | None = None
    hold: Hold | None = None
    """What its own event makes it wait for."""
    keeps_players: bool = True
    """Whether, while it waits, its players are kept from the other events that come after it."""


@dataclass(frozen=True, slots=True)
class Call:
    """With no `hold`, the pairing is played now."""

    hold: Hold | None = None
    awaited: tuple[int, ...] = ()
    table: int | None = None


def calls(
    candidates: Iterable[Candidate], busy: Set[int], free_tables: Mapping[Hashable, Sequence[int]]
) -> dict[int, Call]:
    """By pairing. The candidates are served in the order given."""
    playing, free = set(busy), {room: list(tables) for room, tables in free_tables.items()}
    kept_for: dict[int, str] = {}
    found = {}
    for each in candidates:
        awaited = tuple(
            person
            for person in each.people
            if person in playing or kept_for.get(person, each.event) != each.event
        )
        if each.hold:
            found[each.pairing] = Call(each.hold)
        elif awaited or (each.room and not free[each.room]):
            found[each.pairing] = Call(Hold.PLAYERS if awaited else Hold.TABLE, awaited)
            if each.keeps_players:
                kept_for.update((p, each.event) for p in each.people if p not in kept_for)
        else:
            table = _take(free[each.room], each.last_table) if each.room else None
            found[each.pairing] = Call(table=table)
            playing.update(each.people)
    return found


def _take(tables: list[int], wanted: int | None) -> int:
    return tables.pop(tables.index(wanted) if wanted and wanted in tables else 0)
