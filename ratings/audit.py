"""Whether every rating list is what a rebuild from nothing would give."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from clubs.models import Club
from common.database import snapshot
from games.models import Result
from ratings.models import Ledger, Rating, RatingChange, Rebuild
from ratings.replay import apply_result, counted_results
from ratings.services import pending


def disagreements() -> Iterator[str]:
    for club in [None, *Club.objects.all()]:
        with snapshot():
            faults = list(_faults(club.pk if club else None))
        yield from (f"Ratings of {club or 'the site'}: {fault}." for fault in faults)


def _faults(club_id: int | None) -> Iterator[str]:
    if Ledger.objects.exclude(holder="").exists() or Rebuild.objects.filter(club=club_id).exists():
        return  # A replay is under way, or was cut short and is still due.
    stored = list(Rating.objects.filter(club=club_id).select_related("player"))
    rebuilt = {
        each.player_id: Rating(player_id=each.player_id, value=each.start, fixed=each.fixed)
        for each in stored
    }
    changes = RatingChange.objects.filter(club=club_id)
    # On a running site, a result of the last moment may rightly not have been taken in yet.
    waiting = pending.values("result__match")
    settled = counted_results(club_id).exclude(match__in=waiting).values("pk")
    as_they_were = changes.filter(match__in=waiting).values("result")
    results = Result.objects.filter(Q(pk__in=settled) | Q(pk__in=as_they_were))
    results = results.order_by("played_at", "id")
    made = []
    for result in results.iterator():
        for player_id in filter(None, (result.winner_id, result.loser_id)):
            rebuilt.setdefault(player_id, Rating(player_id=player_id))
        made += apply_result(result, rebuilt)
    for rating in stored:
        due = rebuilt[rating.player_id]
        if abs(rating.value - due.value) > 1e-6 or rating.experience != due.experience:
            yield (
                f"{rating.player} has {rating.value:.3f} and experience {rating.experience}, "
                f"but the results give {due.value:.3f} and {due.experience}"
            )
    if differing := _lines(made) ^ _lines(changes.iterator()):
        yield f"the changes from result {min(differing)[0]} on differ from a rebuild"


def _lines(changes: Iterable[RatingChange]) -> set[tuple[int, int, float]]:
    return {(each.result_id, each.player_id, round(each.change, 6)) for each in changes}
