"""What an import would do to a club's rating list, worked out in memory."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from accounts.models import Player
from clubs.models import Club
from games.models import Result
from ratings import formula
from ratings.models import Rating
from ratings.replay import apply_result, counted_results

from .plans import RatingMove


def rating_moves(
    club: Club,
    *,
    starts: Mapping[int, float] = {},
    results: Sequence[Result] = (),
    newcomers: Mapping[int, str] = {},
) -> list[RatingMove]:
    """Every rating that other `starts` or more `results` would move, the largest move first.

    `newcomers` names the made-up player ids in `results`.
    """
    if not starts and not results:
        return []
    stored = list(counted_results(club.pk))
    old_starts = starting_ratings(club)
    before = _replayed(old_starts, stored)
    in_order = sorted([*stored, *results], key=lambda result: result.played_at)
    after = _replayed({**old_starts, **starts}, in_order)
    moved = [pk for pk in after if after[pk].value != before[pk].value or pk in newcomers]
    moved.sort(key=lambda pk: -abs(after[pk].value - before[pk].value))
    names = {pk: player.name for pk, player in Player.objects.in_bulk(moved).items()}
    return [
        RatingMove(newcomers[pk], None, after[pk].value)
        if pk in newcomers
        else RatingMove(names[pk], before[pk].value, after[pk].value)
        for pk in moved
    ]


def starting_ratings(club: Club) -> dict[int, float]:
    """By player id, for everybody, whether or not they are on the list yet."""
    stored = Rating.objects.filter(club=club).values_list("player", "start")
    return defaultdict(lambda: formula.START, stored)


def _replayed(starts: Mapping[int, float], results: list[Result]) -> dict[int, Rating]:
    standing = defaultdict(Rating, {pk: Rating(value=start) for pk, start in starts.items()})
    for result in results:
        apply_result(result, standing)
    return standing
