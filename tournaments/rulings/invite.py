from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from common.errors import Invalid
from tournaments.fields import Account
from tournaments.models import Entry
from tournaments.notices.events import InvitedToEnter
from tournaments.ruling import (
    OPEN,
    EventRuling,
)
from tournaments.services.entries import put_in


class Invite(EventRuling):
    """Let somebody enter, whatever the event's limits say."""

    name = "invitations"
    title = _("Invite")
    help = _("They can enter whatever the limits.")
    position = 20
    statuses = (OPEN,)
    needs_reason = False
    fields = {"player": Account(_("Name"))}

    def apply(self, player: Player) -> Iterator[Notice]:
        if player.user_id is None:
            raise Invalid(_("A bot needs no invitation. Add it instead."))
        put_in(self.tournament, player, Entry.Status.INVITED, checked_in=False, exempt=True)
        yield InvitedToEnter(subject=self.tournament, actor=self.actor, player=player)
