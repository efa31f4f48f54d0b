"""Lists of tournaments, for this app's pages and for those that span apps."""

from django.db.models import Count, F, Prefetch, Q, QuerySet

from accounts.models import Player
from clubs.services import directed_by
from tournaments.models import Entry, Tournament

Status = Tournament.Status


def coming(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Those in play, then the open ones by date; each with its `size`."""
    current = _sized(tournaments.filter(status__in=[Status.OPEN, Status.RUNNING]))
    return current.order_by(
        "-status", F("starts_at").asc(nulls_last=True), "division", "-created_at"
    )


def finished(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Latest first; each with its `size` and its `champions`."""
    winners = Entry.objects.filter(place=1, took_part=True).with_players()
    over = _sized(tournaments.filter(status=Status.FINISHED)).order_by("-finished_at")
    return over.prefetch_related(Prefetch("entries", winners, to_attr="champions"))


def concerning(player: Player) -> QuerySet[Tournament]:
    """The events to come that a player is in, waits for, is invited to or directs."""
    own = Entry.objects.held_by(player).filter(status__in=["entered", "waiting", "invited"])
    directed = directed_by(player)
    return coming(
        Tournament.objects.filter(Q(pk__in=own.values("tournament")) | Q(club__in=directed))
    )


def places_of(player: Player, viewer: Player | None) -> QuerySet[Entry]:
    """Where a player finished, latest first; each with the `size` of its field."""
    placed = Entry.objects.held_by(player).filter(
        place__isnull=False, tournament__in=Tournament.objects.visible_to(viewer)
    )
    sized = placed.annotate(size=Count("tournament__entries__place"))
    return sized.select_related("tournament").order_by("-tournament__finished_at")


def _sized(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = Q(entries__status__in=["entered", "withdrawn", "disqualified"])
    return tournaments.select_related("club").annotate(size=Count("entries", filter=counted))
