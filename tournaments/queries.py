"""Lists of tournaments, for this app's pages and for those that span apps."""

from django.db.models import F, Func, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Player
from clubs.models import Club
from clubs.services import directed_by
from common.prepared import prepared
from tournaments.models import Entry, Member, Open, Tournament

Status = Tournament.Status
_LISTED = (
    "name",
    "format",
    "status",
    "paused",
    "starts_at",
    "finished_at",
    "time_zone",
    "team_size",
)


def coming(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Those in play, then the open ones by date; each with its `size`."""
    current = _sized(tournaments.filter(status__in=[Status.OPEN, Status.RUNNING]))
    return current.order_by(
        "-status", F("starts_at").asc(nulls_last=True), "division", "-created_at"
    )


def current_opens(clubs: QuerySet[Club]) -> QuerySet[Open]:
    """Those with an event to come or in play, the latest first. An unfilled blitz is neither."""
    unfilled = Q(status=Status.OPEN, blitz_size__isnull=False)
    current = Tournament.objects.filter(status__in=[Status.OPEN, Status.RUNNING]).exclude(unfilled)
    found = Open.objects.filter(club__in=clubs, pk__in=current.values("part_of"))
    return found.select_related("club")


def finished(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Latest first; each with its `size` and its `champions`."""
    winners = Entry.objects.filter(place=1, took_part=True).with_players()
    over = _sized(tournaments.filter(status=Status.FINISHED)).order_by("-finished_at")
    return over.prefetch_related(Prefetch("entries", winners, to_attr="champions"))


def concerning(player: Player) -> QuerySet[Tournament]:
    """The events to come that a player is in, waits for, is invited to or directs."""
    standing_by = ["entered", "waiting", "invited", *Entry.WITH_TEAM]
    own = Member.objects.filter(player=player, until=None, entry__status__in=standing_by)
    concerned = Q(pk__in=own.values("tournament")) | Q(club__in=directed_by(player))
    return coming(Tournament.objects.all()).filter(concerned)


def latest_places(player: Player, viewer: Player | None, club: Club | None = None) -> list[Entry]:
    """Where a player finished, latest first; each with the `size` of its field."""
    return _latest_places(player, viewer, viewer == player, club)


@prepared
def _latest_places(
    player: Player, viewer: Player | None, are_own: bool, club: Club | None
) -> QuerySet[Entry]:
    held = Member.objects.filter(player=player, until=None)
    held = held.exclude(entry__status__in=["invited", "not_playing"])
    placed = Entry.objects.filter(place__isnull=False)
    # Somebody in a team has that team's place.
    own = placed.filter(pk__in=held.values(place_holder=Coalesce("entry__team", "entry")))
    if not are_own:
        own = own.filter(tournament__in=Tournament.objects.visible_to(viewer))
    if club:
        own = own.filter(tournament__club=club)
    return (
        own.annotate(size=_count(placed, "tournament"))
        .select_related("tournament")
        .only("status", "place", "took_part", *(f"tournament__{name}" for name in _LISTED))
        .order_by("-tournament__finished_at")[:12]
    )


def _sized(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """With only the columns that a list shows."""
    entries = Entry.objects.in_the_draw().filter(
        status__in=["entered", "withdrawn", "disqualified"]
    )
    shown = tournaments.select_related("club").only(
        *_LISTED, "club__name", "club__slug", "club__colour"
    )
    return shown.annotate(size=_count(entries, "pk"))


def _count(entries: QuerySet[Entry], event: str) -> Subquery:
    own = entries.filter(tournament=OuterRef(event)).order_by()
    return Subquery(own.values(count=Func("pk", function="COUNT")), IntegerField())
