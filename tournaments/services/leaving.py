"""Taking an entry out of an event that has started."""

from django.utils import timezone
from django.utils.translation import gettext as _

from activity import services as activity
from tournaments.draws import State
from tournaments.models import Entry, Pairing
from tournaments.notices.base import PairingNotice, about, report_key, ruling_key
from tournaments.notices.events import Withdrew
from tournaments.notices.pairings import OpponentLeft, OpponentOfManyLeft, OpponentStruck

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
        seen = snapshot(tournament, {entry.pk})
        entry.vacancy = seen.spec.vacancy(seen.layout, entry.pk, seen.begun) or ""
        entry.left_at = timezone.now()
    entry.status, entry.missed_round = status, None
    entry.save()
    layout = snapshot(tournament, {entry.pk}).layout
    fixtures = {f.key: f for f in layout.fixtures if entry.pk in f.seats}
    own = Pairing.objects.of(entry).exclude(first=None).exclude(second=None)
    unplayed = [pairing for pairing in own if not pairing.is_settled]
    lines = [_("%(name)s will play no further match in this tournament.") % {"name": entry}]
    lines += voided_reports(unplayed)
    if entry.vacancy and layout.groups:
        lines.append(_("They will not qualify, so the next in their group can."))
    if {f.counts for f in fixtures.values() if len(f.players) == 2} == {False}:
        lines.append(
            _("They have played under half their matches, so their results will not count.")
        )
    lost = [each for each in unplayed if each.key in fixtures]
    walkovers = [each for each in lost if fixtures[each.key].state == State.FORFEIT]
    named = own.filter(pk__in=[each.pk for each in walkovers]).with_players()
    lines += [_("%(pairing)s will be a walkover.") % {"pairing": each} for each in named]
    _tell_opponents(entry, walkovers, OpponentLeft)
    _tell_opponents(entry, list(set(lost) - set(walkovers)), OpponentStruck)
    for pairing in lost if tournament.spec.pairs_rounds else ():
        # Coming back in a later round must not reopen this one.
        pairing.ruling, pairing.ruled_for = Pairing.Ruling.FORFEIT, int(pairing.first == entry)
        pairing.save()
    activity.retract(*(report_key(pairing.pk) for pairing in unplayed))
    return lines


def _tell_opponents(entry: Entry, pairings: list[Pairing], kind: type[PairingNotice]) -> None:
    """A league may have hundreds, who then share one notice."""
    if len(pairings) == 1:
        activity.record(kind(**about(pairings[0]), actor=entry.player))
    elif pairings:
        activity.retract(*(ruling_key(pairing.pk) for pairing in pairings))
        notice = OpponentOfManyLeft(
            subject=entry.tournament,
            actor=entry.player,
            entries=sorted(
                {pk for each in pairings for pk in (each.first_id, each.second_id) if pk}
            ),
            walkovers=kind is OpponentLeft,
        )
        activity.record(notice)


def leave_for_good(entry: Entry, reason: str) -> None:
    """Withdraw a player whose account is going, if the event still expects anything of them."""
    tournament = entry.tournament
    with changing(tournament, around={entry.pk}):
        refresh(entry)
        is_expected = entry.is_in or entry.status in Entry.WITH_TEAM
        if entry.team_id and entry.status == Entry.Status.INVITED:
            entry.delete()
        elif tournament.is_running and is_expected and entry.is_in_the_draw:
            take_out(entry, Entry.Status.WITHDRAWN)
            activity.record(Withdrew(subject=tournament, player=entry.player, text=reason))
