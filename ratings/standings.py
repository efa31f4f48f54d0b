"""A rating list in memory, which results move one at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from clubs.models import Club
from games.engine import Ending
from games.models import Result
from ratings import formula
from ratings.models import Start


class Played(NamedTuple):
    """As much of a result as a rating depends on."""

    pk: int
    match_id: str
    winner_id: int
    loser_id: int
    length: int
    played_at: datetime


class Step(NamedTuple):
    """The columns of a `RatingChange`."""

    result_id: int
    match_id: str
    player_id: int
    played_at: datetime
    length: int
    won: bool
    before: float
    opponent_before: float
    experience_before: int
    change: float
    history: bool


@dataclass(slots=True)
class Standing:
    value: float
    experience: int = 0
    fixed: bool = False


class Standings(dict[int, Standing]):
    """By player id. Somebody who is not in it yet stands where they start."""

    def __init__(self, club: Club | None, starts: Mapping[int, Start]) -> None:
        self.starts = starts
        self.first = float(club.starting_rating) if club else formula.START
        self.boosts = club is None or club.newcomer_boost

    def __missing__(self, pk: int) -> Standing:
        start = self.starts.get(pk) or _NO_START
        return self.setdefault(pk, Standing(start.value or self.first, start.experience or 0))

    def apply(self, result: Played) -> list[Step]:
        winner, loser = self[result.winner_id], self[result.loser_id]
        steps = []
        for pk, own, other in ((result.winner_id, winner, loser), (result.loser_id, loser, winner)):
            start = self.starts.get(pk)
            history = start is not None and start.includes(result.played_at)
            experience = own.experience if self.boosts else formula.SETTLED
            stake = formula.stake(winner.value, loser.value, result.length, experience)
            counted = history and start is not None and start.experience is not None
            steps.append(
                Step(
                    result_id=result.pk,
                    match_id=result.match_id,
                    player_id=pk,
                    played_at=result.played_at,
                    length=0 if counted else result.length,
                    won=own is winner,
                    before=own.value,
                    opponent_before=other.value,
                    experience_before=own.experience,
                    change=0.0 if own.fixed or history else stake if own is winner else -stake,
                    history=history,
                )
            )
        for standing, step in zip((winner, loser), steps, strict=True):
            standing.value += step.change
            standing.experience += step.length
        return steps

    def after(self, results: Iterable[Played]) -> "Standings":
        for result in results:
            self.apply(result)
        return self


_NO_START = Start()


def starts_of(club: Club | None, players: Iterable[int] | None = None) -> dict[int, Start]:
    """By player id, the start that holds for each: the last that was stored."""
    if club is None:
        return {}
    starts = Start.objects.filter(club=club).order_by("pk")
    if players is not None:
        starts = starts.filter(player__in=players)
    return {start.player_id: start for start in starts}


def counted_results(club_id: int | None) -> QuerySet[Result]:
    """The results that a list is made from, in the order in which they count."""
    if club_id is None:
        later = Result.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("revision"))
        # A director's word never adds to this list, nor moves a match that was played here. It
        # takes off a result that the players confirmed, unless the director is one of them.
        own = Q(author=OuterRef("winner")) | Q(author=OuterRef("loser"))
        overruled = Q(ending=Ending.REPORTED) & Exists(later.filter(Q(author=None) | ~own))
        results = Result.objects.filter(~Exists(later.filter(attested=True)), attested=True)
        results = results.exclude(overruled)
    else:
        bot = Q(winner__kind=Player.Kind.BOT) | Q(loser__kind=Player.Kind.BOT)
        results = Result.objects.filter(club_id=club_id, current_for__isnull=False).exclude(bot)
    return results.filter(rated=True).order_by("played_at", "id")


def played(results: QuerySet[Result]) -> list[Played]:
    return [Played(*row) for row in results.values_list(*Played._fields)]
