"""Making an open, its timetable, and its list of events."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.errors import Conflict, Invalid, NotFound
from tournaments.models import Open, Session, Tournament

from . import progress, setup

SETTINGS = ("name", "description", "tables")
MOST_SESSIONS = 40


def find_open(pk: int, viewer: Player | None) -> Open:
    visible = Open.objects.filter(club__in=Club.objects.visible_to(viewer))
    if found := visible.select_related("club").filter(pk=pk).first():
        return found
    raise NotFound(_("There is no such open."))


def save_open(
    director: Player,
    open_: Open,
    timetable: Sequence[Mapping[str, Any]] | None = None,
    **settings: Any,
) -> Open:
    """A `timetable` takes the place of the whole of the last one."""
    clubs.require_director(open_.club, director)
    for line in timetable or ():
        if not all(2000 <= line[name].year < 3000 for name in ("starts_at", "ends_at")):
            raise Invalid(_("Give the year in full, such as 2030."))
        if line["ends_at"] <= line["starts_at"]:
            raise Invalid(_("Each session or break must end after it begins."))
    for name, value in settings.items():
        setattr(open_, name, value)
    with transaction.atomic():
        open_.save()
        if timetable is not None:
            open_.sessions.all().delete()
            Session.objects.bulk_create(Session(open=open_, **line) for line in timetable)
    _follow_up(open_)
    return open_


def play_now(director: Player, open_: Open) -> None:
    """End the break, or bring the next session forward, so that matches are called at once."""
    clubs.require_director(open_.club, director)
    now = timezone.now()
    with transaction.atomic():
        open_.sessions.filter(is_break=True, starts_at=now).delete()
        open_.sessions.filter(is_break=True, starts_at__lt=now, ends_at__gt=now).update(ends_at=now)
        coming = open_.sessions.filter(is_break=False, ends_at__gt=now).values("pk")[:1]
        Session.objects.filter(pk__in=coming, starts_at__gt=now).update(starts_at=now)
    _follow_up(open_)


@transaction.atomic
def create_event(director: Player, club: Club, open_: Open | None, **settings: Any) -> Tournament:
    """A tournament, as part of an open if one is given."""
    tournament = setup.create_tournament(director, club, **settings)
    if open_:
        add_event(director, open_, tournament=tournament)
    return tournament


def add_event(director: Player, open_: Open, *, tournament: Tournament) -> None:
    """Make one of the club's tournaments part of the open. It must not have started."""
    clubs.require_director(open_.club, director)
    if tournament.club_id != open_.club_id:
        raise Invalid(_("An open holds only its own club’s tournaments."))
    with progress.directing(director, tournament, Tournament.Status.OPEN):
        if tournament.part_of_id not in (None, open_.pk) or tournament.league_id:
            raise Conflict(_("%(event)s is part of something else.") % {"event": tournament})
        tournament.part_of = open_


def remove_event(director: Player, open_: Open, *, tournament: Tournament) -> None:
    """Have a tournament that has not started stand by itself again."""
    clubs.require_director(open_.club, director)
    if tournament.part_of_id != open_.pk:
        raise Conflict(_("%(event)s is not part of this open.") % {"event": tournament})
    with progress.directing(director, tournament, Tournament.Status.OPEN):
        tournament.part_of = None
    live.publish_change(open_.topic)


def delete_open(director: Player, open_: Open) -> None:
    """Its events stay, as tournaments of their own. None of them may be in play."""
    clubs.require_director(open_.club, director)
    if open_.events.filter(status=Tournament.Status.RUNNING).exists():
        raise Conflict(_("Finish or cancel the events that are in play first."))
    live.publish_change(open_.topic)
    open_.delete()
    live.publish_change("tournaments")


def _follow_up(open_: Open) -> None:
    progress.call_held(open_.events.all())
    for topic in (open_.topic, "tournaments", *(each.topic for each in open_.events.all())):
        live.publish_change(topic)
