from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from analysis.performance import Tally
from analysis.review import SEARCH, GameReview
from games.formats.packing import unpack
from games.models import Match, Seat


class Report(models.Model):
    """A match's analysis, and its place in the queue.

    Each `owner`'s reports take turns with every other's. The matches that people play here belong
    to no owner, and take their turn as one.
    """

    class Status(models.TextChoices):
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="report")
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    urgent = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    plies = models.PositiveSmallIntegerField(default=len(SEARCH))
    engine = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(null=True)
    held_until = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["owner"], condition=Q(status="queued"), name="report_queue"),
            models.Index(fields=["owner", "served_at"]),
        ]

    def __str__(self) -> str:
        return f"Report on {self.pk}"


class ReviewedGame(models.Model):
    """A packed `GameReview`. Work resumes from the first game that has none."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="one_review")]

    def __str__(self) -> str:
        return f"{self.report_id}, game {self.number}"

    @cached_property
    def review(self) -> GameReview:
        return unpack(GameReview, self.packed)


class Performance(models.Model):
    """A `Tally` of one match. It hangs on the seat, so it follows a merge or a claimed name."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="performance")
    checker_loss = models.FloatField()
    checker_decisions = models.PositiveIntegerField()
    cube_loss = models.FloatField()
    cube_decisions = models.PositiveIntegerField()
    luck = models.FloatField()
    errors = models.PositiveIntegerField()
    blunders = models.PositiveIntegerField()
    missed_doubles = models.PositiveIntegerField()
    doubles = models.PositiveIntegerField()
    wrong_doubles = models.PositiveIntegerField()
    takes = models.PositiveIntegerField()
    wrong_takes = models.PositiveIntegerField()
    passes = models.PositiveIntegerField()
    wrong_passes = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Performance in seat {self.pk}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in Tally.__slots__))


class Mistake(models.Model):
    """A blunder, as a problem to practise. `game` and `step` count from 1."""

    class Kind(models.TextChoices):
        PLAY = "play"
        DOUBLE = "double"
        REPLY = "reply"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mistakes", db_index=False)
    game = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    loss = models.FloatField()
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    solved = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "game", "step", "kind"], name="one_mistake")
        ]

    def __str__(self) -> str:
        return f"Mistake in game {self.game}, step {self.step}"
