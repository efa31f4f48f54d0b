from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from activity.models import facts_about_it
from tournaments.models import Tournament

LONGEST_MESSAGE = 2000


class Message(models.Model):
    """To one player, or in the chat of one event."""

    author = models.ForeignKey(Player, models.CASCADE, related_name="messages_sent")
    recipient = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="messages_received"
    )
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="chat")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    facts = facts_about_it()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(recipient=None, tournament__isnull=False)
                | Q(recipient__isnull=False, tournament=None),
                name="message_to_player_or_event",
            )
        ]

    def __str__(self) -> str:
        return self.text
