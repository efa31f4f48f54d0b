from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Player
from bots.levels import BY_NAME, Level
from clubs.models import Club
from games.imports.models import Upload
from tournaments.models import Race, Tournament

# Whoever builds the demo renews their hold as they go. One that has run out was interrupted.
HOLD = timedelta(seconds=60)


class Demo(models.Model):
    """At most one row: how far the demo is built, and what it made and may therefore remove."""

    class Stage(models.TextChoices):
        WANTED = "wanted"
        BUILDING = "building"
        READY = "ready"

    only = models.BooleanField(default=True, unique=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WANTED)
    percent = models.PositiveSmallIntegerField(default=0)
    latest = models.TextField(blank=True)
    held_until = models.DateTimeField(default=timezone.now)
    wanted_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    events = models.ManyToManyField(Tournament, related_name="+")
    uploads = models.ManyToManyField(Upload, related_name="+")

    def __str__(self) -> str:
        return "The demo"

    @property
    def is_ready(self) -> bool:
        return self.stage == self.Stage.READY

    @property
    def is_building(self) -> bool:
        return self.stage == self.Stage.BUILDING and self.held_until > timezone.now()

    @property
    def was_interrupted(self) -> bool:
        return self.stage == self.Stage.BUILDING and not self.is_building


class StandIn(models.Model):
    """A member or guest of the demo club, and the bot that plays for them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="stand_in")
    bot = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"{self.bot} as {self.player}"

    @property
    def level(self) -> Level:
        return BY_NAME[self.bot]
