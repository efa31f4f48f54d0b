from collections.abc import Sequence
from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from clubs.models import Club

MOST_TABLES = 512


class Open(models.Model):
    """A day or a weekend of events that share players, tables and a timetable."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="opens")
    name = models.CharField(_("Name"), max_length=100)
    description = models.TextField(_("Notes for players"), max_length=2000, blank=True)
    tables = models.PositiveSmallIntegerField(
        _("Tables"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_TABLES)],
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:open", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"open.{self.pk}"


class Session(models.Model):
    """A line of an open's timetable: a time for play, or a break in it."""

    open = models.ForeignKey(Open, models.CASCADE, related_name="sessions")
    title = models.CharField(_("Title"), max_length=60, blank=True)
    starts_at = models.DateTimeField(_("From"))
    ends_at = models.DateTimeField(_("Until"))
    is_break = models.BooleanField(_("A break"), default=False)

    class Meta:
        ordering = ["starts_at", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(ends_at__gt=F("starts_at")), name="session_in_order")
        ]

    def __str__(self) -> str:
        return self.title or str(_("Break") if self.is_break else pgettext("a session", "Play"))


def next_call(timetable: Sequence[Session], moment: datetime) -> datetime:
    """The first time from `moment` at which a match can be called. The last session runs over."""
    for __ in timetable:
        current = [each for each in timetable if each.starts_at <= moment < each.ends_at]
        ahead = [each for each in timetable if moment < each.starts_at and not each.is_break]
        if breaks := [each for each in current if each.is_break]:
            moment = breaks[0].ends_at
        elif ahead and not current:
            moment = ahead[0].starts_at
        else:
            break
    return moment


class CallingLock(models.Model):
    """Held while a club's matches are called, so that two events cannot both take one player."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Calling in {self.club}"
