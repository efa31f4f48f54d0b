"""Reading ratings. With no club, the list is the site's."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import Player
from clubs.models import Club
from common.prepared import prepared
from games.models import Match
from ratings import formula
from ratings.models import Rating, RatingChange

# SQLite takes `club IS NULL` to be rare, and would walk the whole list by that column's index.
ON_THE_SITES_LIST = ~Q(club__isnull=False)
_listed = (
    Rating.objects.filter(Q(experience__gt=0) | Q(club__isnull=False), fixed=False)
    .exclude(player__kind=Player.Kind.DELETED)
    .exclude(player__user__is_active=False)
    .select_related("player")
    # PostgreSQL reads the site's list in its index's order only if asked for the club's column too.
    .order_by("club_id", "-value", "id")
)


def ratings_of(players: Iterable[Player], club: Club | None = None) -> dict[int, Rating]:
    """By player id, with the starting rating for those who have not played."""
    found = {player.pk: _starting(player, club) for player in players}
    stored = _on_the_list(club).filter(player_id__in=list(found))
    return found | {rating.player_id: rating for rating in stored}


def rating_of(player: Player, club: Club | None = None) -> Rating:
    return next(iter(_stored(player, club)), None) or _starting(player, club)


@prepared
def _stored(player: Player, club: Club | None) -> QuerySet[Rating]:
    return _on_the_list(club).filter(player=player)


def _on_the_list(club: Club | None) -> QuerySet[Rating]:
    return Rating.objects.filter(Q(club=club) if club else ON_THE_SITES_LIST)


def _starting(player: Player, club: Club | None) -> Rating:
    return Rating(player=player, club=club, value=club.starting_rating if club else formula.START)


def leaderboard(club: Club | None = None) -> QuerySet[Rating]:
    """The people who have a rating of their own making or bringing, best first."""
    return _listed.filter(club=club).select_related("club") if club else _listed.filter(club=None)


def rating_line(player: Player) -> list[tuple[datetime, float]]:
    """A player's rating on the site before their first rated match, and after each."""
    steps = _steps(player)
    return [step[:2] for step in steps[:1]] + [
        (at, before + change) for at, before, change in steps
    ]


@prepared
def _steps(player: Player) -> QuerySet[RatingChange, tuple[datetime, float, float]]:
    changes = RatingChange.objects.filter(player=player, club=None)
    return changes.order_by("played_at", "result_id").values_list("played_at", "before", "change")


def changes_in(matches: Iterable[Match]) -> dict[tuple[str, int], RatingChange]:
    """What each match did to the site's ratings, by match id and player id."""
    changes = RatingChange.objects.filter(
        ON_THE_SITES_LIST, match__in=[match.id for match in matches]
    )
    return {(change.match_id, change.player_id): change for change in changes}
