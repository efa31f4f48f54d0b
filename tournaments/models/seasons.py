from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.models import Club

from .events import Tournament, between


def usual_place_points() -> list[int]:
    return [5, 3, 2]


class League(models.Model):
    """Seasons of divisions. Each division of each season is a round-robin `Tournament`."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues")
    name = models.CharField(_("Name"), max_length=60)
    promoted = models.PositiveSmallIntegerField(
        _("Players who go up and down between divisions"), default=1, validators=between(0, 8)
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:league", args=[self.pk])

    @property
    def divisions_in_order(self) -> models.QuerySet[Tournament]:
        return self.divisions.order_by("season", "division")

    @property
    def topic(self) -> str:
        return f"league.{self.pk}"


class Race(models.Model):
    """Points over those of a club's events that start between two dates."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="races")
    name = models.CharField(_("Name"), max_length=60)
    starts_on = models.DateField(_("First day"))
    ends_on = models.DateField(_("Last day"))
    entry_points = models.PositiveSmallIntegerField(
        _("Points for taking part"), default=1, validators=between(0, 1000)
    )
    win_points = models.PositiveSmallIntegerField(
        _("Points for each win"), default=1, validators=between(0, 1000)
    )
    place_points = models.JSONField(default=usual_place_points, blank=True)
    best = models.PositiveSmallIntegerField(
        _("Events that count for each player"), null=True, blank=True, validators=between(1, 365)
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:race", args=[self.pk])
