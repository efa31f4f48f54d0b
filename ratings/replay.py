"""What a rating list should hold, worked out from the results with no lock held."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from clubs.models import Club
from ratings.models import Rating, RatingChange
from ratings.queries import ON_THE_SITES_LIST
from ratings.standings import Standing, Standings, Step, counted_results, played, starts_of

_AT_ONCE = 500


@dataclass(slots=True)
class Amendment:
    """To one match's changes on one list."""

    club_id: int | None
    obsolete: list[int] = field(default_factory=list)
    new: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class Delisting:
    """Of a rating on a club's list, which neither a result nor a start is behind any more."""

    pk: int


Write = Amendment | Rating | Delisting


def replay(
    club_id: int | None, since: datetime | None, players: set[int], pulse: Callable[[], None]
) -> list[Write]:
    """What has to be written for a list to be right, if it is right before `since`.

    It relies on nothing that is stored from `since` on, so a replay that was cut short can be run
    again. `players` are those whose results may have gone. `pulse` is called as the work goes on.
    """
    changes, results = RatingChange.objects.filter(club=club_id), counted_results(club_id)
    if since:
        changes = changes.filter(played_at__gte=since)
        results = results.filter(played_at__gte=since)
    due = played(results)
    stored = {Step(*row[1:]): row[0] for row in changes.values_list("pk", *Step._fields)}
    club = Club.objects.filter(pk=club_id).first() if club_id else None
    standings = Standings(club, starts_of(club))
    players = players.union(
        (step.player_id for step in stored),
        (pk for each in due for pk in (each.winner_id, each.loser_id)),
        () if since else standings.starts,
    )
    ratings = {each.player_id: each for each in _ratings(club_id, since, list(players))}
    for pk, rating in ratings.items():
        if before := standing_in(rating):
            standings[pk] = before
    amendments: dict[str, Amendment] = defaultdict(lambda: Amendment(club_id))
    for count, result in enumerate(due):
        if count % _AT_ONCE == 0:
            pulse()
        for step in standings.apply(result):
            if not stored.pop(step, None):
                amendments[result.match_id].new.append(step)
    for step, pk in stored.items():
        amendments[step.match_id].obsolete.append(pk)
    writes: list[Write] = list(amendments.values())
    for pk in players | ratings.keys():
        rating = ratings.get(pk) or Rating(player_id=pk, club_id=club_id)
        is_listed = pk in standings or pk in standings.starts
        due_to = standings[pk].value, standings[pk].experience
        if not is_listed and (club or not rating.pk):
            writes += [Delisting(rating.pk)] if rating.pk else []
        elif not rating.pk or (rating.value, rating.experience) != due_to:
            rating.value, rating.experience = due_to
            writes.append(rating)
    return writes


def with_last_change(
    ratings: QuerySet[Rating], club_id: int | None, at: datetime
) -> QuerySet[Rating]:
    """With what `standing_in` needs to say where each stood just before a time."""
    earlier = RatingChange.objects.filter(player=OuterRef("player"), club=club_id)
    last = earlier.filter(played_at__lt=at).order_by("-played_at", "-result_id")
    return ratings.annotate(
        last_value=Subquery(last.values(value=F("before") + F("change"))[:1]),
        last_experience=Subquery(last.values(value=F("experience_before") + F("length"))[:1]),
    )


def standing_in(rating: Rating) -> Standing | None:
    """None for somebody who had not played by then, and so stood where they start."""
    value, experience = (getattr(rating, name, None) for name in ("last_value", "last_experience"))
    if rating.fixed:
        return Standing(rating.value, experience or 0, fixed=True)
    return None if value is None else Standing(value, experience or 0)


def _ratings(club_id: int | None, since: datetime | None, players: list[int]) -> Iterable[Rating]:
    if since is None:
        yield from Rating.objects.filter(club=club_id)
        return
    ratings = Rating.objects.filter(Q(club=club_id) if club_id else ON_THE_SITES_LIST)
    ratings = with_last_change(ratings, club_id, since)
    for first in range(0, len(players), _AT_ONCE):
        yield from ratings.filter(player__in=players[first : first + _AT_ONCE])
