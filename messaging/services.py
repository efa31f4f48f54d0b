"""Writing to a fellow member or in an event's chat, and who may read what."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, F, Max, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common import live
from common.errors import Forbidden, Invalid, NotFound
from common.limits import Limit
from common.text import visible_text
from messaging.models import LONGEST_MESSAGE, Message
from messaging.notices import ChatWritten, MessageSent, chat_topic, conversation_key
from moderation.services import either_blocks, require_voice
from tournaments.models import Entry, Tournament
from tournaments.services import find_tournament

BURSTS = Limit("messages-at-once", 10, 20)
MESSAGES = Limit("messages-written", 300, 3600)
# Anybody can join an open club, and must not then be able to write to the whole of it.
NEW_CONVERSATIONS = Limit("conversations", 20, 3600)

_NOT_IN_THE_CHAT = (Entry.Status.INVITED, Entry.Status.DISQUALIFIED)


class Conversation(NamedTuple):
    other: Player
    latest: Message
    unread: bool


def between(one: Player, other: Player) -> QuerySet[Message]:
    """The latest first."""
    both_ways = Q(author=one, recipient=other) | Q(author=other, recipient=one)
    return Message.objects.filter(both_ways).select_related("author")


def latest_messages(player: Player) -> QuerySet[Message]:
    """One from each of a player's conversations."""
    own = Message.objects.filter(Q(author=player, tournament=None) | Q(recipient=player))
    other = Case(When(author=player, then=F("recipient")), default=F("author"))
    last = own.order_by().values(other=other).annotate(last=Max("id")).values("last")
    return Message.objects.filter(pk__in=last).select_related("author", "recipient")


def as_conversations(player: Player, latest: list[Message]) -> list[Conversation]:
    unread = set(player.notifications.filter(read=False).values_list("key", flat=True))
    others = [m.recipient if m.recipient and m.author == player else m.author for m in latest]
    return [
        Conversation(other, message, conversation_key(other.pk) in unread)
        for other, message in zip(others, latest, strict=True)
    ]


def obstacle_to_writing(author: Player, recipient: Player) -> str:
    """Empty if there is none. It does not say who has blocked whom."""
    if recipient == author or recipient.user is None or not recipient.user.is_active:
        return _("You cannot write to %(name)s.") % {"name": recipient}
    if not author.memberships.filter(club__memberships__player=recipient).exists():
        return _("You can write only to somebody who is in one of your clubs.")
    if either_blocks(author, recipient):
        return _("You cannot write to %(name)s.") % {"name": recipient}
    return ""


@transaction.atomic
def write_to(author: Player, recipient: Player, text: str) -> Message:
    if obstacle := obstacle_to_writing(author, recipient):
        raise Forbidden(obstacle)
    text = _checked(author, text)
    if not between(author, recipient).exists():
        NEW_CONVERSATIONS.count(author.pk)
    message = Message.objects.create(author=author, recipient=recipient, text=text)
    activity.mark_read(author, conversation_key(recipient.pk))
    activity.record(MessageSent(subject=message, actor=author))
    for player in (author, recipient):
        live.publish_change(f"player.{player.pk}")
    return message


def is_in_chat(tournament: Tournament, player: Player) -> bool:
    """Its directors, and its entrants unless they were disqualified."""
    seats = tournament.members.filter(player=player, until=None)
    return seats.exclude(entry__status__in=_NOT_IN_THE_CHAT).exists() or clubs.directs(
        tournament.club, player
    )


def find_chat(tournament_id: str, player: Player) -> Tournament:
    tournament = find_tournament(tournament_id, player)
    if not is_in_chat(tournament, player):
        raise Forbidden(_("The chat is for the event’s entrants and directors."))
    return tournament


def chat_for(tournament: Tournament, reader: Player) -> QuerySet[Message]:
    """The latest first. A director reads every line, so as to be able to remove it."""
    lines = Message.objects.filter(tournament=tournament).select_related("author")
    if clubs.directs(tournament.club, reader):
        return lines
    return lines.exclude(author__blocked_by__player=reader)


@transaction.atomic
def say_in_chat(author: Player, tournament_id: str, text: str) -> Message:
    tournament = find_chat(tournament_id, author)
    text = _checked(author, text)
    message = Message.objects.create(author=author, tournament=tournament, text=text)
    activity.mark_read(author, chat_topic(tournament))
    activity.record(ChatWritten(subject=message, actor=author))
    live.publish_change(chat_topic(tournament))
    return message


@transaction.atomic
def remove_from_chat(actor: Player, tournament_id: str, pk: int) -> None:
    """By its author, or a director. Whatever quotes it in an inbox goes too."""
    tournament = find_chat(tournament_id, actor)
    message = Message.objects.filter(tournament=tournament, pk=pk).first()
    if message is None:
        raise NotFound(_("That line is no longer there."))
    if message.author != actor:
        clubs.require_director(tournament.club, actor)
    message.delete()
    live.publish_change(chat_topic(tournament))


def quote(message_id: str, author: Player, reader: Player) -> str:
    """A message of this author's, for a report, if the reader could read it."""
    if not (message_id.isascii() and message_id.isdigit() and len(message_id) < 16):
        return ""
    message = Message.objects.filter(author=author, pk=message_id).first()
    if message is None:
        return ""
    event = message.tournament
    return (
        message.text if message.recipient == reader or (event and is_in_chat(event, reader)) else ""
    )


def _checked(author: Player, text: str) -> str:
    require_voice(author)
    text = "\n".join(filter(None, map(visible_text, text.splitlines())))
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Invalid(_("A message is 1 to %(count)s characters.") % {"count": LONGEST_MESSAGE})
    BURSTS.count(author.pk)
    MESSAGES.count(author.pk)
    return text
