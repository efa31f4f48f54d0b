"""Who sits at the boards of a match between teams. The caller holds the event's lock."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from tournaments.draws import State, teams
from tournaments.models import Effort, Entry, Leg, LineUp, Pairing
from tournaments.notices.base import about, line_up_key
from tournaments.notices.teams import LineUpWanted

from . import arrangements, legs
from .posting import watch
from .state import read_legs, read_rows, settled_boards


def available(team: Entry) -> list[Entry]:
    """Those who can be fielded, in their listed order."""
    return [person for person in team.roster if person.plays]


def open_team_match(match: Pairing) -> None:
    """Set its boards once the line-ups are in or overdue, or its play-off if they end level."""
    tournament = match.tournament
    Pairing.objects.filter(pk=match.pk).update(opened_at=timezone.now())
    ids = list(match.boards.values_list("pk", flat=True))
    boards = settled_boards(tournament, read_rows(ids).values(), read_legs(ids))
    own = boards.get(match.key, [])
    is_tied = len(own) == tournament.team_size and teams.is_level(own)
    if not own and not _waits_for_line_ups(match):
        _seat(match, [_line_up(match, team) for team in match.sides], 1)
    elif is_tied and tournament.spec.eliminates(match.flight):
        _seat(match, [[_play_off_player(team)] for team in match.sides], len(own) + 1)


def _handed_in(match: Pairing, team: Entry) -> LineUp | None:
    """The one for this match, or else the one for the team's next."""
    found = team.line_ups.filter(Q(pairing=match) | Q(pairing=None))
    return max(found, key=lambda each: each.pairing_id or 0, default=None)


def _waits_for_line_ups(match: Pairing) -> bool:
    now, minutes = timezone.now(), match.tournament.line_up_minutes
    due = match.line_ups_due or now + timedelta(minutes=minutes)
    if deadline := match.due_at if not match.line_ups_due else None:
        due = min(due, now + (deadline - now) / 2)
    if due <= now:
        return False
    late = [team for team in match.sides if not _handed_in(match, team)]
    captains = [person.player for team in late for person in team.roster if person.captain]
    if captains and not match.line_ups_due:
        Pairing.objects.filter(pk=match.pk).update(line_ups_due=due)
        activity.record(LineUpWanted(**about(match), captains=captains, moment=due.isoformat()))
    return bool(captains)


def _line_up(match: Pairing, team: Entry) -> list[Entry | None]:
    """A reserve stands in for anybody who was named and has left since."""
    size, free = match.tournament.team_size, {person.pk: person for person in available(team)}
    if line_up := _handed_in(match, team):
        LineUp.objects.filter(pk=line_up.pk).update(pairing=match)
    named = [free.pop(pk, None) for pk in line_up.order] if line_up else [None] * size
    reserves = iter(free.values())
    seated = [person or next(reserves, None) for person in named]
    return [*seated, *[None] * size][:size]


def _play_off_player(team: Entry) -> Entry | None:
    """The captain; or if they do not play, the first on the list."""
    return max(available(team), key=lambda person: person.captain, default=None)


def _seat(match: Pairing, sides: Sequence[Sequence[Entry | None]], first_number: int) -> None:
    shared = ("flight", "round", "index", "group", "length", "clock", "best_of")
    Pairing.objects.bulk_create(
        Pairing(
            tournament=match.tournament,
            team_match=match,
            board=number,
            key=teams.board_key(match.key, number),
            first=first,
            second=second,
            state=State.READY if first and second else State.FORFEIT,
            winner=None if first and second else first or second,
            **{name: getattr(match, name) for name in shared},
        )
        for number, (first, second) in enumerate(zip(*sides, strict=True), first_number)
    )
    match.tournament.layout_due |= not all(map(all, sides))
    _stop_waiting([match.pk])


def _stop_waiting(match_ids: Collection[int]) -> None:
    if (
        Pairing.objects.filter(pk__in=match_ids)
        .exclude(line_ups_due=None)
        .update(line_ups_due=None)
    ):
        activity.retract(*map(line_up_key, match_ids))


def discard(match_ids: Collection[int], author: Player | None = None, reason: str = "") -> None:
    """Take away the boards of these matches, and strike out all that was played on them."""
    _stop_waiting(match_ids)
    boards = Pairing.objects.filter(team_match__in=match_ids)
    if ids := list(boards.values_list("pk", flat=True)):
        watch(ids)
        for leg in Leg.objects.filter(pairing__in=ids):
            legs.strike(leg, author, reason)
        legs.forget_reports(ids)
        arrangements.forget(ids)
        boards.delete()


def what_discarding_undoes(match_ids: Collection[int]) -> list[str]:
    played = Leg.objects.filter(pairing__team_match__in=match_ids).exclude(match__status="waiting")
    return [legs.warning_of_striking(leg) for leg in played]


def has_begun(board: Pairing) -> bool:
    played = board.legs.exclude(match__status="waiting")
    return bool(board.ruling) or board.is_reported or played.exists()


def reserves_for(board: Pairing, team: Entry) -> list[Entry]:
    """Those of a team who are on no board of this match. Anybody can play the play-off."""
    size = board.tournament.team_size
    others = Pairing.objects.filter(team_match=board.team_match_id, board__lte=size)
    taken = others if board.board <= size else arrangements.only(board)
    seated = {pk for pair in taken.values_list("first", "second") for pk in pair}
    return [person for person in available(team) if person.pk not in seated]


def reseat(board: Pairing, side: int, person: Entry | None, author: Player | None) -> None:
    """Put somebody else on a board that has not begun.

    Its deadline and any penalty stay, and so does the credit for what the opponent has tried.
    """
    legs.take_back(board, author)
    efforts = list(board.efforts.filter(side=1 - side))
    arrangements.forget([board.pk])
    Effort.objects.bulk_create(efforts)
    arrangements.only(board).update(winner=None, **{("first", "second")[side]: person})
    if board.deadline:
        arrangements.set_deadline(arrangements.only(board), board.deadline)


def take_off(person: Entry, stand_in: Entry | None) -> list[str]:
    """Give the unplayed boards of somebody who has left to reserves, and say what follows."""
    assert person.team
    lines = []
    unplayed = person.tournament.pairings.of(person).filter(state__in=[State.PENDING, State.READY])
    for board in unplayed.with_players():
        side, words = int(board.first != person), {"pairing": board, "name": person}
        if has_begun(board):
            arrangements.only(board).update(ruling=Pairing.Ruling.FORFEIT, ruled_for=1 - side)
            legs.forget_reports([board.pk])
            lines.append(_("%(pairing)s will be a walkover.") % words)
        elif reserves := reserves_for(board, person.team):
            reserve = stand_in if stand_in in reserves else reserves[0]
            line = _("%(reserve)s will play %(pairing)s in place of %(name)s.")
            lines.append(line % (words | {"reserve": reserve}))
            reseat(board, side, reserve, None)
        else:
            lines.append(_("%(pairing)s will be a walkover.") % words)
            reseat(board, side, None, None)
    return lines
