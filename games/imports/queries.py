"""Who may read a match, counting those who imported it."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games.models import Match


def readable_by(viewer: Player | None) -> QuerySet[Match]:
    """As `visible_to`, and also the matches between other people that the viewer imported."""
    visible = Match.objects.visible_to(viewer)
    return visible | Match.objects.filter(imported__owner=viewer) if viewer else visible


def find_readable(match_id: str, viewer: Player | None) -> Match:
    match = readable_by(viewer).select_related("result").filter(pk=match_id).first()
    if match is None:
        raise NotFound(_("There is no such match."))
    return match
