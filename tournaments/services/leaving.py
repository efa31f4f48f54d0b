"""Taking an entry out of an event that has started."""

from django.utils import timezone
from django.utils.translation import gettext as _

from activity import services as activity
from tournaments.draws import State
from tournaments.models import Entry, Pairing
from tournaments.notices.base import about, report_key
from tournaments.notices.events import Withdrew
from tournaments.notices.pairings import OpponentLeft, OpponentStruck

from . import boards, captains
from .access import refresh
from .progress import changing
from .reconciling import voided_reports
from .state import snapshot


def take_out(entry: Entry, status: str, stand_in: Entry | None = None) -> list[str]:
    """Gives what follows from it, in sentences. The caller holds the event's lock.

    Somebody in a team leaves their boards to `stand_in`, or else to its reserves.
    """
    tournament = entry.tournament
    if entry.team:
        entry.status, entry.left_at = status, entry.left_at or timezone.now()
        entry.save()
        captains.see_to_captain(entry.team)
        line = _("%(name)s will play no further match in this tournament.") % {"name": entry}
        return [line, *boards.take_off(entry, stand_in)]
    if not entry.has_left:
        seen = snapshot(tournament)
        entry.vacancy = seen.spec.vacancy(seen.layout, entry.pk, seen.begun) or ""
        entry.left_at = timezone.now()
    entry.status, entry.missed_round = status, None
    entry.save()
    layout = snapshot(tournament).layout
    fixtures = {f.key: f for f in layout.fixtures if entry.pk in f.seats}
    own = tournament.pairings.of(entry).with_players()
    unplayed = [p for p in own if not p.is_settled and len(p.sides) == 2]
    lines = [_("%(name)s will play no further match in this tournament.") % {"name": entry}]
    lines += voided_reports(unplayed)
    if entry.vacancy and layout.groups:
        lines.append(_("They will not qualify, so the next in their group can."))
    if any(not f.counts and len(f.players) == 2 for f in fixtures.values()):
        lines.append(
            _("They have played under half their matches, so their results will not count.")
        )
    for pairing in (each for each in unplayed if each.key in fixtures):
        is_walkover = fixtures[pairing.key].state == State.FORFEIT
        if is_walkover:
            lines.append(_("%(pairing)s will be a walkover.") % {"pairing": pairing})
        kind = OpponentLeft if is_walkover else OpponentStruck
        activity.record(kind(**about(pairing), actor=entry.player))
        if tournament.spec.pairs_rounds:
            # Coming back in a later round must not reopen this one.
            pairing.ruling, pairing.ruled_for = Pairing.Ruling.FORFEIT, int(pairing.first == entry)
            pairing.save()
    activity.retract(*(report_key(pairing.pk) for pairing in unplayed))
    return lines


def leave_for_good(entry: Entry, reason: str) -> None:
    """Withdraw a player whose account is going, if the event still expects anything of them."""
    tournament = entry.tournament
    with changing(tournament):
        refresh(entry)
        is_expected = entry.is_in or entry.status in Entry.WITH_TEAM
        if entry.team_id and entry.status == Entry.Status.INVITED:
            entry.delete()
        elif tournament.is_running and is_expected and entry.is_in_the_draw:
            take_out(entry, Entry.Status.WITHDRAWN)
            activity.record(Withdrew(subject=tournament, player=entry.player, text=reason))
