"""What two players say and do to get their match played. A "side" is as in `Pairing`."""

from django.db import models
from django.utils import timezone

from accounts.models import Player

from .play import Pairing


class Proposal(models.Model):
    """A time that one side offers, until one is agreed or they offer others."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="proposals")
    side = models.PositiveSmallIntegerField()
    time = models.DateTimeField()

    class Meta:
        ordering = ["time"]

    def __str__(self) -> str:
        return self.time.isoformat()


class Effort(models.Model):
    """The first time that one side did something towards the match. The deadline goes by these."""

    class Kind(models.TextChoices):
        WROTE = "wrote"
        OFFERED = "offered"
        AGREED = "agreed"
        TURNED_UP = "turned_up"

    TRIES = (Kind.OFFERED, Kind.AGREED, Kind.TURNED_UP)
    """What counts as trying to arrange the match. A message might say anything, so does not."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="efforts", db_index=False)
    side = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["pairing", "side", "kind"], name="one_effort_a_kind")
        ]

    def __str__(self) -> str:
        return self.kind


class ThreadMessage(models.Model):
    """For a pairing's two players and the club's directors."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Player, models.CASCADE, related_name="thread_messages")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class HandedInFile(models.Model):
    """The moves of a match played elsewhere, until its result is settled.

    `packed` is a `MatchRecord` with no names in it, whose seats are the pairing's sides.
    """

    pairing = models.OneToOneField(Pairing, models.CASCADE, primary_key=True, related_name="file")
    side = models.PositiveSmallIntegerField()
    packed = models.BinaryField()
    score = models.JSONField()
    # As in `MoveIndex`.
    opening = models.CharField(max_length=32)
    moves = models.TextField()

    def __str__(self) -> str:
        return f"File for {self.pairing}"


class Availability(models.Model):
    """Where a player is, and when they are usually free."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="availability"
    )
    time_zone = models.CharField(max_length=64, blank=True)
    # Until they save a zone, it follows their browser's.
    zone_chosen = models.BooleanField(default=False)
    # Hours of the week in that zone. 0 begins at midnight on Monday morning.
    free_hours = models.JSONField(default=list)
    # Each new address of their calendar feed shuts out the last.
    calendar_resets = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Availability of {self.player}"
