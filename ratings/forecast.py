"""What a change would do to a club's list. Nothing is stored."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter

from accounts.models import Player
from clubs.models import Club
from ratings.models import Start
from ratings.standings import Played, Standings, counted_results, played, starts_of


@dataclass(frozen=True)
class RatingMove:
    """Somebody new has no rating before."""

    name: str
    before: float | None
    after: float


def forecast(
    club: Club,
    *,
    results: Callable[[list[Played]], Iterable[Played]] = list,
    starts: Mapping[int, Start | None] = {},
    rules: Club | None = None,
    newcomers: Mapping[int, str] = {},
    leavers: Iterable[int] = (),
) -> list[RatingMove]:
    """Every rating that would move, the largest move first.

    `results` turns the stored results into those that there would be. `starts` replace or remove
    players' own, and `rules` is the club with other settings. `newcomers` names made-up ids.
    """
    stored, old_starts = played(counted_results(club.pk)), starts_of(club)
    new_starts = {pk: start for pk, start in {**old_starts, **starts}.items() if start}
    before = Standings(club, old_starts).after(stored)
    in_order = sorted(results(stored), key=attrgetter("played_at"))
    after = Standings(rules or club, new_starts).after(in_order)
    moves = {pk: abs(after[pk].value - before[pk].value) for pk in {*before, *after, *starts}}
    moved = {pk for pk in moves if moves[pk] or pk in newcomers}.difference(leavers)
    players = Player.objects.only("name").in_bulk(moved)
    return [
        RatingMove(newcomers[pk], None, after[pk].value)
        if pk in newcomers
        else RatingMove(players[pk].name, before[pk].value, after[pk].value)
        for pk in sorted(moved, key=lambda pk: (-moves[pk], pk))
    ]
