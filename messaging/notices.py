from collections.abc import Iterable

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.categories import Category
from activity.models import Notification
from activity.notices import Notice
from messaging.models import Message
from tournaments.models import Entry, Tournament

_LONGEST_QUOTE = 120


def conversation_key(author_id: int) -> str:
    return f"messages.{author_id}"


def chat_topic(tournament: Tournament) -> str:
    """Its pages' topic, and its notices' key."""
    return f"chat.{tournament.pk}"


class MessageNotice(Notice):
    subject: Message

    def words(self) -> dict[str, object]:
        quote = Truncator(" ".join(self.subject.text.split())).chars(_LONGEST_QUOTE)
        return {"actor": self.actor, "quote": quote, "event": self.subject.tournament}

    def details(self) -> str:
        return "" if self.words()["quote"] == self.subject.text else self.subject.text


class MessageSent(MessageNotice, kind="message.sent"):
    sentence = _("%(actor)s wrote to you: “%(quote)s”")
    category = Category.MESSAGES

    def readers(self) -> Iterable[Player]:
        assert self.subject.recipient
        return [self.subject.recipient]

    def key(self) -> str:
        return conversation_key(self.subject.author_id)

    def url(self) -> str:
        author = self.subject.author
        return reverse("messaging:conversation", args=[author.name]) if author.key else ""


class ChatWritten(MessageNotice, kind="message.chat"):
    """Once, until the reader has looked: a lively chat must not ring with every line."""

    sentence = _("%(event)s: %(actor)s wrote in the chat: “%(quote)s”")
    category = Category.CHAT

    def readers(self) -> Iterable[Player]:
        assert self.subject.tournament
        seats = self.subject.tournament.members.filter(
            entry__status=Entry.Status.ENTERED, until=None
        )
        told = Notification.objects.filter(key=self.key(), read=False).values("player")
        entrants = Player.objects.filter(pk__in=seats.values("player"), user__isnull=False)
        return entrants.exclude(pk__in=told).exclude(blocks__blocked=self.actor)

    def key(self) -> str:
        assert self.subject.tournament
        return chat_topic(self.subject.tournament)

    def url(self) -> str:
        return reverse("messaging:chat", args=[self.subject.tournament_id])
