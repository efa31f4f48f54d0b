from collections.abc import Iterable
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club
from common.versions import version_of

from .events import Tournament


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_players(self) -> "EntryQuerySet":
        return self.prefetch_related("members")

    def in_the_draw(self) -> "EntryQuerySet":
        """Individuals and teams, without the people in those teams."""
        return self.filter(team=None)

    def held_by(self, *players: Player) -> "EntryQuerySet":
        """Those that any of these players is in now."""
        held = Member.objects.filter(player__in=players, until=None)
        return self.filter(pk__in=held.values("entry"))


class Entry(models.Model):
    """A place in an event, with its record. Who holds it is a matter of its members.

    A team holds its own entry. Each of its people has an entry too, which sits at the boards.
    """

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        ABSENT = "absent", _("Did not check in")
        INELIGIBLE = "ineligible", _("Outside the rating limits")
        SHORT = "short", _("Too few players")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")
        IN_TEAM = "in_team", _("In the team")
        NOT_PLAYING = "not_playing", _("Does not play")

    WITH_TEAM = (Status.IN_TEAM, Status.NOT_PLAYING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    team = models.ForeignKey("self", models.CASCADE, null=True, related_name="people")
    captain = models.BooleanField(default=False)
    # The other club that a visiting team plays for.
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="visiting_teams")
    checked_in = models.BooleanField(default=False)
    # Added or invited by a director, and so not held to the rating limits.
    exempt = models.BooleanField(default=False)
    # The order of the waiting list, of a team, and of the seeds when the director places them.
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
        constraints = [
            models.UniqueConstraint(fields=["team"], condition=Q(captain=True), name="one_captain")
        ]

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
    def plays(self) -> bool:
        return self.status in (self.Status.ENTERED, self.Status.IN_TEAM)

    @property
    def is_in_the_draw(self) -> bool:
        """Or its team is."""
        return (self.team_id or self.pk) in self.tournament.seeds

    @property
    def roster(self) -> list["Entry"]:
        """The people of this team, or of the team that this person is in, in their listed order."""
        return list(Entry.objects.filter(team=self.team_id or self.pk).with_players())

    def speakers(self, roster: Iterable["Entry"] | None = None) -> list[Player]:
        """Who can give a result for it: its holder, anybody of a pair, or a guest's captain."""
        player = self.player
        if not (player.is_team or (player.is_guest and self.team_id)):
            return [player] if player.user_id else []
        people = self.roster if roster is None else roster
        present = (each for each in people if each.status in self.WITH_TEAM and each.player.user_id)
        return [each.player for each in present if player.is_team or each.captain]

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def version(self) -> str:
        return version_of(self.player.pk, self.status)


class MemberManager(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().select_related("player")

    def with_status(self, *statuses: str) -> models.QuerySet["Member"]:
        """Those who now hold an entry with one of these, or are with a team that has."""
        by_team = Q(entry__status__in=Entry.WITH_TEAM, entry__team__status__in=statuses)
        own = Q(entry__status__in=statuses, entry__team=None)
        return self.filter(own | by_team, until=None)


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
