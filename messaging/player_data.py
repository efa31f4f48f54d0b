from django.db.models import Q

from accounts.models import Player
from accounts.names import without_name
from accounts.registry import PlayerData, Relation
from messaging.models import Message


class MessagingData(PlayerData):
    relations = [
        Relation(
            Message,
            "author",
            erased=True,
            export=("messages_sent", "recipient__name", "tournament__name", "text", "at"),
        ),
        Relation(
            Message,
            "recipient",
            erased=True,
            export=("messages_received", "author__name", "text", "at"),
        ),
    ]

    def erase(self, player: Player, name: str) -> None:
        """From what others wrote in the chats of the player's events, and of their clubs'."""
        near = Q(tournament__in=player.entry_memberships.values("tournament"))
        near |= Q(tournament__club__in=player.memberships.values("club"))
        for message in Message.objects.filter(near):
            if (text := without_name(message.text, name, player.name)) != message.text:
                Message.objects.filter(pk=message.pk).update(text=text)
