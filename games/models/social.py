from functools import cached_property
from itertools import product

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.engine import Rules
from games.engine.codec import decode

from .matches import Match, new_id


class OpenChallenge(models.Model):
    """A challenge to whoever takes it first: from the lobby if it is `listed`, or by its link."""

    id = models.CharField(max_length=8, primary_key=True, default=new_id)
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="open_challenges")
    stored_rules = models.JSONField()
    rated = models.BooleanField()
    private = models.BooleanField()
    listed = models.BooleanField()
    # Made by one tap in the lobby. Its maker is waiting, and looks for an opponent too.
    quick = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="open_challenge")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Challenge by {self.challenger}"

    def get_absolute_url(self) -> str:
        return reverse("games:open_challenge", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return decode(Rules, self.stored_rules)


class ChatLine(models.Model):
    class Room(models.TextChoices):
        PLAYERS = "players"
        SPECTATORS = "spectators"

    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    room = models.CharField(max_length=10, choices=Room)
    text = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now)
    # Chosen by the sender's page, so that a line sent again after a lost connection is said once.
    key = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["author", "key"], condition=~models.Q(key=""), name="one_line_a_key"
            )
        ]

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"


class RollTally(models.Model):
    """How often each of the 36 rolls was dealt in finished matches: to a player, or on the site."""

    # The order of `counts`.
    ROLLS = tuple(product(range(1, 7), repeat=2))

    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="roll_tally")
    counts = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Coalesce("player", 0, output_field=models.BigIntegerField()),
                name="one_tally_for_the_site",
            )
        ]

    def __str__(self) -> str:
        return f"Rolls of {self.player or 'the site'}"
