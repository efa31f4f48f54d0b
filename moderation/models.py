from django.db import models
from django.utils import timezone

from accounts.models import Player


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.player} blocks {self.blocked}"


class Complaint(models.Model):
    """What a player reported to the moderators. `quote` is the site's own copy of a line."""

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="complaints_made")
    subject = models.ForeignKey(Player, models.CASCADE, related_name="complaints")
    text = models.TextField()
    quote = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Complaint about {self.subject}"
