from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from clubs.actions.fields import Text
from common.errors import Forbidden
from common.limits import Limit
from tournaments.models import Tournament
from tournaments.notices.base import ForEntrants
from tournaments.ruling import EventRuling

ANNOUNCEMENTS = Limit("announcements", 60, 3600)


class Announcement(ForEntrants, kind="tournament.announcement"):
    logged = True

    def readers(self) -> Iterable[Player]:
        return self.entrants().exclude(blocks__blocked=self.actor)

    def key(self) -> str:
        return ""

    def describe(self) -> str:
        return self.text

    def line_for(self, reader: Player) -> str:
        return f"{self.subject}: {self.text}"


class Announce(EventRuling):
    """Tell every entrant something."""

    name = "announcements"
    title = _("Announce")
    help = _("Reaches every entrant, on any page.")
    position = 10
    statuses = tuple(Tournament.Status)
    needs_reason = False
    touches_draw = False
    fields = {"text": Text(_("Message"), longest=1000, rows=2)}

    def apply(self, text: str) -> Iterator[Notice]:
        if self.actor.user and self.actor.user.is_muted:
            raise Forbidden(_("You cannot write to others while you are muted."))
        ANNOUNCEMENTS.count(self.actor.pk)
        yield Announcement(subject=self.tournament, actor=self.actor, text=text)
