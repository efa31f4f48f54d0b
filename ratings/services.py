"""Every write to ratings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet

from accounts.models import Player
from clubs.models import Club
from common import live
from games.engine import Ending
from games.models import Result
from ratings import formula
from ratings.models import Ledger, Rating, RatingChange, Receipt

BATCH = 500


def pull_results() -> None:
    """Take in every result that has no receipt, replaying from any that is late or corrected."""
    pending = Result.objects.filter(rating_receipt=None).order_by("played_at")
    while pending.exists():
        with _ledger():
            results = list(pending[:BATCH])
            earlier = RatingChange.objects.filter(match__in=[each.match_id for each in results])
            starts = dict(earlier.values_list("club").annotate(Min("played_at")))
            for result in results:
                for club_id in {None, result.club_id} if result.rated else ():
                    starts[club_id] = min(result.played_at, starts.get(club_id, result.played_at))
            for club_id, start in starts.items():
                _replay(club_id, start)
            Receipt.objects.bulk_create(Receipt(result=result) for result in results)
            for result in results:
                live.publish_change(f"match.{result.match_id}")
            live.publish_change("ratings")


def rebuild(club: Club | None = None) -> None:
    """Work out a club's list, or the site's, again from nothing."""
    with _ledger():
        _replay(club.pk if club else None, None)


def fix_rating(player: Player, value: float) -> None:
    """Give a bot a rating on the site's list that results do not move."""
    fixed = {"value": value, "start": value, "fixed": True}
    with _ledger():
        Rating.objects.update_or_create(player=player, club=None, defaults=fixed)


def set_starting_ratings(club: Club, starts: dict[Player, float]) -> None:
    """Say where players start on a club's list, in place of 1500."""
    with _ledger():
        for player, start in starts.items():
            Rating.objects.update_or_create(player=player, club=club, defaults={"start": start})
        _replay(club.pk, None)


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


@contextmanager
def _ledger() -> Iterator[None]:
    with transaction.atomic():
        Ledger.objects.select_for_update().get_or_create(pk=1)
        yield


def _replay(club_id: int | None, start: datetime | None) -> None:
    """Undo a list's changes from `start` on, or all of them, and apply its results from there."""
    ratings = Rating.objects.filter(club=club_id)
    changes = RatingChange.objects.filter(club=club_id)
    results = counted_results(club_id)
    if start is None:
        ratings.update(value=F("start"), experience=0)
        undone = []
    else:
        changes, results = (
            changes.filter(played_at__gte=start),
            results.filter(played_at__gte=start),
        )
        undone = list(changes.order_by("-played_at", "-result_id"))
    changes.delete()
    to_apply = list(results)
    players = {change.player_id for change in undone}
    players.update(pk for each in to_apply for pk in (each.winner_id, each.loser_id) if pk)
    standing = {pk: Rating(player_id=pk, club_id=club_id) for pk in players}
    wanted = ratings if len(players) > BATCH else ratings.filter(player_id__in=players)
    standing |= {rating.player_id: rating for rating in wanted if rating.player_id in players}
    for change in undone:
        rating = standing[change.player_id]
        rating.value = rating.start if rating.fixed else change.before
        rating.experience = change.experience_before
    made = [change for result in to_apply for change in apply_result(result, standing)]
    RatingChange.objects.bulk_create(made, BATCH)
    known = [rating for rating in standing.values() if rating.pk]
    Rating.objects.bulk_create([rating for rating in standing.values() if not rating.pk], BATCH)
    Rating.objects.bulk_update(known, ["value", "experience"], BATCH)


def apply_result(result: Result, standing: dict[int, Rating]) -> list[RatingChange]:
    """Move two ratings in memory, and return the changes to store."""
    winner, loser = (standing[pk] for pk in (result.winner_id, result.loser_id) if pk)
    changes = []
    for own, other, sign in ((winner, loser, 1), (loser, winner, -1)):
        stake = formula.stake(winner.value, loser.value, result.length, own.experience)
        changes.append(
            RatingChange(
                result=result,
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
