"""A pairing's private thread, for its two players and the club's directors."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player, User
from activity import services as activity
from clubs import services as clubs
from common import live
from common.errors import Forbidden, Invalid
from common.limits import Limit
from common.text import visible_text
from moderation.services import either_blocks
from tournaments.models import Effort, Pairing, ThreadMessage, Tournament
from tournaments.notices.arranging import MessageLeft
from tournaments.notices.base import about, thread_key

from ..access import refresh, require_both
from ..arrangements import note_effort

LONGEST_MESSAGE = 1000
MESSAGES = Limit("thread", 20, 300)


def is_party(pairing: Pairing, reader: Player | None) -> bool:
    """Whether they may see how the match is being arranged."""
    return pairing.side_of(reader) is not None or clubs.directs(pairing.tournament.club, reader)


def require_party(pairing: Pairing, reader: Player | None) -> None:
    if not is_party(pairing, reader):
        raise Forbidden(_("Only its players and the club’s directors can see that."))


def messages_for(reader: Player, pairing: Pairing) -> QuerySet[ThreadMessage]:
    """Oldest first, without those of anybody whom the reader blocks."""
    require_party(pairing, reader)
    return pairing.messages.exclude(author__blocked_by__player=reader).select_related("author")


def note_read(reader: Player, pairing: Pairing) -> None:
    activity.mark_read(reader, thread_key(pairing.pk))


@transaction.atomic
def write(author: Player, pairing: Pairing, *, text: str) -> ThreadMessage:
    """Write to the opponent, or as a director to both players."""
    # The lock keeps a line out of a thread that is passing to other players.
    Tournament.objects.select_for_update().only("pk").get(pk=pairing.tournament_id)
    refresh(pairing)
    require_party(pairing, author)
    require_both(pairing)
    text = "\n".join(filter(None, map(visible_text, text.splitlines())))
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Invalid(_("A message is 1 to %(most)s characters.") % {"most": LONGEST_MESSAGE})
    if User.objects.get(player=author).is_muted:
        raise Forbidden(_("A moderator has muted you for now."), code="muted")
    side = pairing.side_of(author)
    if side is not None and either_blocks(*pairing.players):
        message = _("You two cannot write to each other. You can still offer and agree times.")
        raise Forbidden(message, code="blocked")
    MESSAGES.count(author.pk)
    written = pairing.messages.create(author=author, text=text)
    if side is not None and note_effort(pairing.pk, side, Effort.Kind.WROTE):
        live.publish_change(pairing.tournament.topic)
    note_read(author, pairing)
    activity.record(MessageLeft(**about(pairing), actor=author, text=text))
    live.publish_change(pairing.topic)
    return written


def quote(message_id: str, author: Player, reader: Player) -> str:
    """A message of this author's, if the reader is party to its thread."""
    if not (message_id.isascii() and message_id.isdigit() and len(message_id) < 16):
        return ""
    message = author.thread_messages.filter(pk=message_id).first()
    return message.text if message and is_party(message.pairing, reader) else ""
