"""The record of any match, whether it was played here or imported."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import branding
from common.errors import NotFound
from games.formats import MatchRecord, record_of
from games.formats.packing import unpack
from games.models import Match
from games.services import transcript


def record_of_match(match: Match) -> MatchRecord:
    """It has no games if only a result was reported."""
    if match.source == Match.Source.IMPORTED:
        day = match.result and match.result.played_on
        return replace(unpack(MatchRecord, match.imported.packed), date=str(day or ""))
    played = transcript(match)
    zone = ZoneInfo(match.time_zone or "UTC")
    return record_of(
        played.rules,
        played.names,
        played.events,
        event=match.event_name,
        site=branding().name,
        date=played.played_at.astimezone(zone).date().isoformat(),
        match_id=match.id,
    )


def readable_by(viewer: Player | None) -> QuerySet[Match]:
    """As `visible_to`, and also the matches between other people that the viewer imported."""
    visible = Match.objects.visible_to(viewer)
    return visible | Match.objects.filter(imported__owner=viewer) if viewer else visible


def find_readable(match_id: str, viewer: Player | None) -> Match:
    match = readable_by(viewer).select_related("result").filter(pk=match_id).first()
    if match is None:
        raise NotFound(_("There is no such match."))
    return match
