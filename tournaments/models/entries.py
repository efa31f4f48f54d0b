from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.versions import version_of

from .events import Tournament


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_players(self) -> "EntryQuerySet":
        return self.prefetch_related("members")

    def held_by(self, *players: Player) -> "EntryQuerySet":
        """Those that any of these players is in now."""
        held = Member.objects.filter(player__in=players, until=None)
        return self.filter(pk__in=held.values("entry"))


class Entry(models.Model):
    """A place in an event, with its record. Who holds it is a matter of its members."""

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        ABSENT = "absent", _("Did not check in")
        INELIGIBLE = "ineligible", _("Outside the rating limits")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    checked_in = models.BooleanField(default=False)
    # Added or invited by a director, and so not held to the rating limits.
    exempt = models.BooleanField(default=False)
    # The order of the waiting list, and of the seeds when the director places them.
    position = models.PositiveIntegerField(default=0)
    left_at = models.DateTimeField(null=True)
    # A `draws.Vacancy`, for somebody who has left.
    vacancy = models.CharField(max_length=12, blank=True)
    # The Swiss round for which they did not turn up, if that is why they were withdrawn.
    missed_round = models.PositiveSmallIntegerField(null=True)
    # These three are set when the event finishes. A no-show has a place, but took no part.
    took_part = models.BooleanField(default=True)
    place = models.PositiveSmallIntegerField(null=True)
    wins = models.PositiveSmallIntegerField(default=0)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.player.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entry", args=[self.pk])

    @cached_property
    def player(self) -> Player:
        """Who holds it now. For a list of entries, load them `with_players`."""
        return next(member.player for member in self.members.all() if member.until is None)

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.ENTERED

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def version(self) -> str:
        return version_of(self.player.pk, self.status)


class MemberManager(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().select_related("player")


class Member(models.Model):
    """A player's time in an entry. A substitution ends one, and begins another."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entry_memberships")
    since = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)

    objects = MemberManager()

    class Meta:
        ordering = ["since", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"], condition=Q(until=None), name="in_one_entry"
            ),
            models.UniqueConstraint(fields=["entry"], condition=Q(until=None), name="one_member"),
        ]

    def __str__(self) -> str:
        return self.player.name
