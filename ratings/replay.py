"""What a rating list should hold, worked out from the results with no lock held."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from games.engine import Ending
from games.models import Result
from ratings import formula
from ratings.models import Rating, RatingChange
from ratings.queries import ON_THE_SITES_LIST

_TERMS = ("result_id", "player_id", "before", "opponent_before", "experience_before", "change")
_AT_ONCE = 500


@dataclass
class Amendment:
    """To one match's changes on one list."""

    obsolete: list[int] = field(default_factory=list)
    new: list[RatingChange] = field(default_factory=list)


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


def apply_result(result: Any, standing: dict[int, Rating]) -> list[RatingChange]:
    """Move two ratings in memory, by a result or a row like one, and give the changes."""
    winner, loser = (standing[pk] for pk in (result.winner_id, result.loser_id) if pk)
    changes = []
    for own, other, sign in ((winner, loser, 1), (loser, winner, -1)):
        stake = formula.stake(winner.value, loser.value, result.length, own.experience)
        changes.append(
            RatingChange(
                result_id=result.pk,
                match_id=result.match_id,
                player_id=own.player_id,
                club_id=own.club_id,
                played_at=result.played_at,
                length=result.length,
                won=sign > 0,
                before=own.value,
                opponent_before=other.value,
                experience_before=own.experience,
                change=0.0 if own.fixed else sign * stake,
            )
        )
    for rating, change in zip((winner, loser), changes, strict=True):
        rating.value = change.after
        rating.experience += result.length
    return changes


def replay(
    club_id: int | None, start: datetime | None, players: set[int], pulse: Callable[[], None]
) -> list[Amendment | Rating]:
    """What has to be written for a list to be right, if it is right before `start`.

    It relies on nothing that is stored from `start` on, so a replay that was cut short can be run
    again. `players` are those whose results may have gone. `pulse` is called as the work goes on.
    """
    changes, results = RatingChange.objects.filter(club=club_id), counted_results(club_id)
    if start:
        changes = changes.filter(played_at__gte=start)
        results = results.filter(played_at__gte=start)
    columns = ("pk", "match_id", "winner_id", "loser_id", "length", "played_at")
    due: list[Any] = list(results.values_list(*columns, named=True))
    stored = {row[2:]: row[:2] for row in changes.values_list("pk", "match_id", *_TERMS)}
    players = players.union(
        (terms[1] for terms in stored), *((each.winner_id, each.loser_id) for each in due)
    )
    standing, as_stored = _standing_before(club_id, start, players)
    amendments: dict[str, Amendment] = defaultdict(Amendment)
    for count, result in enumerate(due):
        if count % _AT_ONCE == 0:
            pulse()
        for change in apply_result(result, standing):
            if not stored.pop(tuple(getattr(change, name) for name in _TERMS), None):
                amendments[result.match_id].new.append(change)
    for pk, match_id in stored.values():
        amendments[match_id].obsolete.append(pk)
    moved = [
        rating
        for pk, rating in standing.items()
        if (rating.value, rating.experience) != as_stored.get(pk, (formula.START, 0))
    ]
    return [*amendments.values(), *moved]


def _standing_before(
    club_id: int | None, start: datetime | None, players: set[int]
) -> tuple[dict[int, Rating], dict[int, tuple[float, int]]]:
    """By player: where they stood just before `start`, and their value and experience as stored."""
    standing = {pk: Rating(player_id=pk, club_id=club_id) for pk in players}
    as_stored = {}
    for rating in _with_last_change(club_id, start, list(players)):
        as_stored[rating.player_id] = rating.value, rating.experience
        after = getattr(rating, "last_value", None)
        rating.value = rating.start if rating.fixed or after is None else after
        rating.experience = getattr(rating, "last_experience", None) or 0
        standing[rating.player_id] = rating
    return standing, as_stored


def _with_last_change(
    club_id: int | None, start: datetime | None, players: list[int]
) -> Iterable[Rating]:
    if start is None:
        yield from Rating.objects.filter(club=club_id)
        return
    earlier = RatingChange.objects.filter(player=OuterRef("player"), club=club_id)
    last = earlier.filter(played_at__lt=start).order_by("-played_at", "-result_id")
    ratings = Rating.objects.filter(Q(club=club_id) if club_id else ON_THE_SITES_LIST).annotate(
        last_value=Subquery(last.values(value=F("before") + F("change"))[:1]),
        last_experience=Subquery(last.values(value=F("experience_before") + F("length"))[:1]),
    )
    for first in range(0, len(players), _AT_ONCE):
        yield from ratings.filter(player__in=players[first : first + _AT_ONCE])
