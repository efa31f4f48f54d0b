"""What happens as a pairing's deadline nears, and when it passes.

Whoever tried to arrange the match wins against somebody who did not. If neither tried, both
forfeit. If both did, or the site cannot tell, a director rules.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from activity import services as activity
from common.steps import in_steps, pause
from games.models import Match
from tournaments.draws import State
from tournaments.models import Effort, Leg, Pairing, Tournament
from tournaments.models.play import PairingQuerySet
from tournaments.notices import arranging as notices
from tournaments.notices.base import about
from tournaments.notices.events import DeadlineNear, DeadlinePassed

from .. import arrangements, posting, progress
from ..forfeits import rule_forfeit

REMIND_BEFORE = (timedelta(days=7), timedelta(days=1))
_FORFEITS_AT_ONCE = 250
_RULINGS_AT_ONCE = 10

_undecided = Pairing.objects.filter(
    state=State.READY,
    ruling="",
    put_off=False,
    overdue=False,
    tournament__status=Tournament.Status.RUNNING,
    tournament__paused=False,
)


def warnings_due(now: datetime) -> PairingQuerySet:
    return _undecided.filter(warn_at__lte=now)


def warn(tournament: Tournament) -> None:
    """Tell, once, those whose own deadline is near and who have agreed no time."""

    def tell(lot: Sequence[Pairing]) -> None:
        for pairing in lot:
            is_first = warnings_due(timezone.now()).filter(pk=pairing.pk).update(warn_at=None)
            in_hand = pairing.scheduled_at or pairing.is_reported or pairing.is_past_deadline
            if is_first and pairing.due_at and not (in_hand or _is_in_play(pairing)):
                moment = pairing.due_at.isoformat()
                activity.record(notices.StillToArrange(**about(pairing), moment=moment))

    due = warnings_due(timezone.now()).filter(tournament=tournament)
    due = due.with_players().select_related("tournament")
    in_steps(list(due), _RULINGS_AT_ONCE, tell)


def remind(tournament: Tournament) -> None:
    """Tell those with matches left that the deadline for them all is near."""
    if not tournament.shared_deadline:
        Tournament.objects.filter(pk=tournament.pk).update(reminders_sent=len(REMIND_BEFORE))
        return
    left = tournament.shared_deadline - timezone.now()
    sent = sum(left <= before for before in REMIND_BEFORE)
    untold = Tournament.objects.filter(pk=tournament.pk, reminders_sent__lt=sent)
    if not untold.update(reminders_sent=sent):
        return
    unplayed = Pairing.objects.played_in(tournament).filter(
        state=State.READY, deadline=None, put_off=False
    )
    counts = Counter(pk for pair in unplayed.values_list("first", "second") for pk in pair)
    for entry in tournament.entries.filter(pk__in=counts).with_players():
        matches, seconds = counts[entry.pk], int(left.total_seconds())
        activity.record(
            DeadlineNear(subject=tournament, player=entry.player, matches=matches, seconds=seconds)
        )


def own_deadline_passed(now: datetime) -> PairingQuerySet:
    return _undecided.filter(deadline__lte=now)


def enforce(tournament: Tournament) -> None:
    """A match that is in play may finish, and an agreed time is waited for."""
    rows = list(_past_deadline(tournament).values_list("pk", "first", "second", "reported_by"))
    if not rows:
        return
    spoken_of = _spoken_of(tournament)
    members = tournament.members.filter(until=None)
    kinds = dict(members.values_list("entry", "player__kind"))
    judged, silent = [], []
    for pk, first, second, reported_by in rows:
        pair = kinds[first], kinds[second]
        is_special = Player.Kind.BOT in pair or _cannot_tell(tournament, pair)
        if pk in spoken_of or reported_by is not None or is_special:
            judged.append(pk)
        else:
            silent.append(pk)
    for start in range(0, len(judged), _RULINGS_AT_ONCE):
        with progress.writing(tournament):
            lot = _past_deadline(tournament).filter(pk__in=judged[start : start + _RULINGS_AT_ONCE])
            silent += _judge(tournament, list(lot.with_players()))
        pause()
    _forfeit_both(tournament, silent)
    progress.follow_up(tournament)


def _cannot_tell(tournament: Tournament, kinds: Sequence[str]) -> bool:
    """Nobody can arrange a match with a guest on the site. Only a season ends without asking."""
    guests = kinds.count(Player.Kind.GUEST)
    return guests == 1 or (guests == 2 and not tournament.shared_deadline)


def _past_deadline(tournament: Tournament) -> PairingQuerySet:
    now = timezone.now()
    passed = Q(deadline__lte=now)
    if tournament.is_past_deadline:
        passed |= Q(deadline=None)
    going = Q(match__status__in=[Match.Status.PLAYING, Match.Status.FINISHED])
    going |= Q(match__status=Match.Status.WAITING, match__deadline__isnull=False)
    busy = Leg.objects.filter(going & Q(receipt=None) | Q(analysis_due=True))
    if tournament.has_boards:
        passed &= Q(board__gt=0)
    found = _undecided.filter(passed, tournament=tournament, call_at=None)
    return found.exclude(pk__in=busy.values("pairing"))


def _is_in_play(pairing: Pairing) -> bool:
    return pairing.legs.filter(match__status=Match.Status.PLAYING).exists()


def _spoken_of(tournament: Tournament) -> set[int]:
    tried = Effort.objects.filter(pairing__tournament=tournament, kind__in=Effort.TRIES)
    opened = Leg.objects.filter(pairing__tournament=tournament, pairing__state=State.READY)
    return {*tried.values_list("pairing", flat=True), *opened.values_list("pairing", flat=True)}


def _judge(tournament: Tournament, pairings: list[Pairing]) -> list[int]:
    """Gives the ids of those in which nobody tried after all."""
    for leg in Leg.objects.filter(pairing__in=pairings).select_related("match"):
        arrangements.note_who_came(leg)
    tried, silent = defaultdict(set), []
    efforts = Effort.objects.filter(pairing__in=pairings, kind__in=Effort.TRIES)
    for pk, side in efforts.values_list("pairing", "side"):
        tried[pk].add(side)
    for pairing in pairings:
        pairing.tournament, players = tournament, pairing.players
        # A bot is always there.
        sides = tried[pairing.pk] | {side for side, each in enumerate(players) if each.is_bot}
        unclear = pairing.is_reported or _cannot_tell(tournament, [each.kind for each in players])
        if unclear or len(sides) == 2 or pairing.legs.exclude(receipt=None).exists():
            arrangements.revise(arrangements.only(pairing), overdue=True)
            activity.record(notices.Overdue(**about(pairing)))
        elif sides:
            [side] = sides
            rule_forfeit(pairing, pairing.sides[1 - side])
            activity.record(notices.WonAtTheDeadline(**about(pairing), winner=players[side]))
            tournament.layout_due = True
        else:
            silent.append(pairing.pk)
    return silent


def _forfeit_both(tournament: Tournament, pairing_ids: list[int]) -> None:
    forfeited: list[tuple[int, int, int]] = []
    # Each forfeit is a post of its own.
    at_once = _RULINGS_AT_ONCE if posting.webhooks_of(tournament) else _FORFEITS_AT_ONCE
    for start in range(0, len(pairing_ids), at_once):
        with progress.writing(tournament):
            ids = pairing_ids[start : start + at_once]
            lot = _past_deadline(tournament).filter(pk__in=ids, reported_by=None)
            rows = list(
                lot.exclude(efforts__kind__in=Effort.TRIES).values_list("pk", "first", "second")
            )
            ids = [pk for pk, *__ in rows]
            posting.watch(ids)
            Pairing.objects.filter(pk__in=ids).update(
                ruling=Pairing.Ruling.FORFEIT, ruled_for=None, state=State.FORFEIT
            )
            arrangements.close_pairings(ids)
            tournament.layout_due |= bool(rows)
            forfeited += rows
        pause()
    if forfeited:
        entry_ids = {pk for __, *pair in forfeited for pk in pair}
        arrangements.retract_lists(tournament, entry_ids)
        late = tournament.entries.filter(pk__in=entry_ids)
        players = [entry.player for entry in late.with_players()]
        activity.record(DeadlinePassed(subject=tournament, matches=len(forfeited), players=players))


def follow_shared_deadline(tournament: Tournament, deadline: datetime) -> None:
    """The deadline for all of an event's matches has moved. Nobody loses an extension."""
    tournament.reminders_sent = 0
    overtaken = tournament.pairings.filter(
        Q(deadline__lte=deadline) | Q(deadline=None, overdue=True)
    )
    arrangements.revise(overtaken, deadline=None, warn_at=None, overdue=False)
    kinds = [DeadlineNear.kind, notices.Overdue.kind, notices.StillToArrange.kind]
    arrangements.retract_kinds(tournament, kinds)
