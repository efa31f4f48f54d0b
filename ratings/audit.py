"""Whether every rating list is what a rebuild from nothing would give."""

from collections.abc import Iterator

from django.db.models import Q

from clubs.models import Club
from common.database import snapshot
from games.models import Result
from ratings.models import Ledger, Rating, RatingChange, Rebuild
from ratings.services import pending
from ratings.standings import Standing, Standings, counted_results, played, starts_of


def disagreements() -> Iterator[str]:
    for club in [None, *Club.objects.all()]:
        with snapshot():
            faults = list(_faults(club))
        yield from (f"Ratings of {club or 'the site'}: {fault}." for fault in faults)


def _faults(club: Club | None) -> Iterator[str]:
    club_id = club.pk if club else None
    if Ledger.objects.exclude(holder="").exists() or Rebuild.objects.filter(club=club_id).exists():
        return  # A replay is under way, or was cut short and is still due.
    stored = list(Rating.objects.filter(club=club_id).select_related("player"))
    rebuilt = Standings(club, starts_of(club))
    rebuilt.update({each.player_id: Standing(each.value, 0, True) for each in stored if each.fixed})
    changes = RatingChange.objects.filter(club=club_id)
    # On a running site, a result of the last moment may rightly not have been taken in yet.
    waiting = pending.values("result__match")
    settled = counted_results(club_id).exclude(match__in=waiting).values("pk")
    as_they_were = changes.filter(match__in=waiting).values("result")
    results = Result.objects.filter(Q(pk__in=settled) | Q(pk__in=as_they_were))
    results = results.order_by("played_at", "id")
    made = {
        (step.result_id, step.player_id, round(step.change, 6))
        for result in played(results)
        for step in rebuilt.apply(result)
    }
    for rating in stored:
        due = rebuilt[rating.player_id]
        if abs(rating.value - due.value) > 1e-6 or rating.experience != due.experience:
            yield (
                f"{rating.player} has {rating.value:.3f} and experience {rating.experience}, "
                f"but the results give {due.value:.3f} and {due.experience}"
            )
    lines = changes.values_list("result", "player", "change").iterator()
    if differing := made ^ {(result, player, round(by, 6)) for result, player, by in lines}:
        yield f"the changes from result {min(differing)[0]} on differ from a rebuild"
