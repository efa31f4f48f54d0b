"""Settling a tie that the tie-breaks leave in a finished table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from common.errors import Conflict, Invalid
from tournaments.draws import Layout
from tournaments.models import Tournament

from .access import log
from .notices import tell_entrant
from .progress import STARTED, directing
from .state import snapshot


class Tie(NamedTuple):
    group: int
    """From 1; 0 in an event that has one table."""
    place: int
    entrants: tuple[int, ...]
    is_settled: bool


def ties(layout: Layout) -> Iterator[Tie]:
    """Those in each table whose matches are all over."""
    unfinished = {fixture.group for fixture in layout.fixtures if not fixture.state.is_settled}
    tables = dict(enumerate(layout.groups, 1)) or ({0: layout.standings} if layout.finished else {})
    for group, rows in tables.items():
        if group in unfinished or not any(row.played for row in rows):
            continue
        place = {row.entrant: row.place for row in rows}
        for level in dict.fromkeys(row.level for row in rows if row.level):
            places = {place[entrant] for entrant in level}
            yield Tie(group, min(places), level, is_settled=len(places) > 1)


def record_play_off(
    director: Player,
    tournament: Tournament,
    *,
    players: Sequence[str],
    reason: str,
    confirm: bool = False,
) -> None:
    """Settle a tie in a finished group or table. `players` are in order, the winner first.

    Any of the tied players who are not named stay level, below those who are.
    """
    with directing(director, tournament, *STARTED, confirm=confirm):
        entries = {entry.name_key: entry for entry in tournament.entries.select_related("player")}
        for name in players:
            if name_key(name) not in entries:
                raise Invalid(_("%(name)s is not in this tournament.") % {"name": name})
        named = [entries[name_key(name)] for name in players]
        order = [entry.pk for entry in named]
        if not order or len(set(order)) < len(order):
            raise Invalid(_("Name the winner of the play-off, and nobody twice."))
        found = (
            tie for tie in ties(snapshot(tournament).layout) if set(order) <= set(tie.entrants)
        )
        if not (tie := next(found, None)):
            raise Conflict(
                _("A play-off is between players who are level once their table is complete.")
            )
        tournament.play_offs.append({"among": list(tie.entrants), "order": order})
        tied = [entry for entry in entries.values() if entry.pk in tie.entrants]
        words = {"names": ", ".join(map(str, tied)), "order": ", ".join(map(str, named))}
        text = _("The play-off between %(names)s went to %(order)s.") % words
        log(tournament, director, text, reason)
        for entry in tied:
            tell_entrant(entry, text, director)
