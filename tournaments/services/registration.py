"""One registration and one check-in for all of an open's events. Both are stored as entries."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common.errors import Conflict, Invalid
from tournaments.models import Entry, Open, Tournament
from tournaments.notices.base import entry_key

from . import entries
from .progress import changing


@transaction.atomic
def register(
    actor: Player,
    open_: Open,
    *,
    events: Sequence[Tournament],
    player: Player | None = None,
    only: bool = False,
    present: bool = False,
) -> None:
    """Enter one division and any side events. A director can name somebody else.

    Choosing a division gives up any other. With `only`, so it does every event that is not listed
    and has not started. A director can check them in at once, with `present`.
    """
    directs = clubs.directs(open_.club, actor)
    if present or player not in (None, actor):
        clubs.require_director(open_.club, actor)
    player = player or actor
    own = {entry.tournament: entry for entry in _entries_of(open_, player)}
    _check(open_, player, events, own)
    if not (events or only):
        raise Invalid(_("Choose at least one event."))
    changes_division = any(each.is_division for each in events)
    is_here = present or any(e.checked_in and e.tournament.check_in for e in own.values())
    for event, entry in own.items():
        is_given_up = only or (changes_division and event.is_division)
        if is_given_up and event.is_open and event not in events:
            entries.remove_entry(actor, entry)
    for event in sorted(set(events) - own.keys(), key=lambda each: each.pk):
        by_desk = directs and player != actor
        entry = entries.add_entry(actor, event, player) if by_desk else entries.enter(actor, event)
        if event.check_in and by_desk and not is_here:
            _mark([entry], present=False)
    if is_here:
        _mark(_entries_of(open_, player), present=True)


def check_in(
    actor: Player, open_: Open, *, entry: Entry | None = None, present: bool = True
) -> None:
    """Check in for every event at once. A director names somebody by any `entry` of theirs."""
    player = entry.player if entry else actor
    if player != actor:
        clubs.require_director(open_.club, actor)
    own = [each for each in _entries_of(open_, player) if each.tournament.is_open]
    if not own:
        raise Conflict(_("%(name)s is in no event that has yet to start.") % {"name": player})
    asking = [each for each in own if each.tournament.check_in] or own
    if not (check_in_is_open(asking) or clubs.directs(open_.club, actor)):
        raise Conflict(_("Check-in opens an hour before the start."))
    _mark(own, present=present)


def check_in_is_open(own: Iterable[Entry]) -> bool:
    """It opens for all of somebody's events when it does for the first."""
    return any(entries.check_in_is_open(entry.tournament) for entry in own)


def _check(
    open_: Open, player: Player, events: Sequence[Tournament], own: Iterable[Tournament]
) -> None:
    if stray := next((each for each in events if each.part_of_id != open_.pk), None):
        raise Invalid(_("%(event)s is not part of this open.") % {"event": stray})
    chosen = {each for each in events if each.is_division}
    if len(chosen) > 1:
        raise Invalid(_("Choose one division."))
    for event in own if chosen else ():
        if event.is_division and event not in chosen and _is_drawn(event, player):
            words = {"name": player, "event": event}
            raise Conflict(_("%(name)s already plays in %(event)s.") % words)


def _is_drawn(event: Tournament, player: Player) -> bool:
    return any(entry.is_in_the_draw for entry in event.entries.held_by(player))


def _entries_of(open_: Open, player: Player) -> list[Entry]:
    own = Entry.objects.in_the_draw().filter(tournament__part_of=open_).held_by(player)
    own = own.exclude(status=Entry.Status.INVITED).exclude(tournament__status="cancelled")
    return list(own.select_related("tournament__club").order_by("tournament"))


def _mark(own: Iterable[Entry], *, present: bool) -> None:
    for entry in own:
        if entry.tournament.is_open and entry.checked_in != present:
            with changing(entry.tournament):
                Entry.objects.filter(pk=entry.pk).update(checked_in=present)
                activity.mark_read(entry.player, entry_key(entry.tournament))
