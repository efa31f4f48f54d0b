from datetime import datetime

from django.db import models
from django.db.models import Q

from accounts.models import Player
from clubs.models import Club
from games.models import Match, Result
from games.models.matches import noon_of
from ratings import formula


class Rating(models.Model):
    """Where a player stands on one list: a club's, or with no club the site's."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="ratings", db_index=False
    )
    value = models.FloatField(default=formula.START)
    experience = models.PositiveIntegerField(default=0)
    fixed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["club", "-value"])]
        constraints = [
            models.UniqueConstraint(fields=["player", "club"], name="one_club_rating"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(club=None), name="one_site_rating"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value:.0f}"

    @property
    def is_provisional(self) -> bool:
        is_new = not self.fixed and self.experience < formula.SETTLED
        return is_new and (self.club is None or self.club.newcomer_boost)


class Start(models.Model):
    """The figures that a player brought to a club's list. Of several, the last one stored holds.

    With no date they stand before every result. With one they include the results up to it.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="starts")
    club = models.ForeignKey(Club, models.CASCADE, related_name="starts")
    # Where these are unknown, the club's starting rating and the results on record stand in.
    value = models.FloatField(null=True)
    experience = models.PositiveIntegerField(null=True)
    stood_on = models.DateField(null=True)
    # The end of that day, or the time of the import if that was sooner: tonight's matches count.
    stood_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(stood_on=None, stood_at=None)
                | Q(stood_on__isnull=False, stood_at__isnull=False),
                name="start_has_day_and_time_or_neither",
            )
        ]

    def __str__(self) -> str:
        return f"Start of {self.player} in {self.club}"

    def includes(self, played_at: datetime) -> bool:
        if self.stood_on is None or self.stood_at is None:
            return False
        return played_at <= self.stood_at or played_at == noon_of(self.stood_on)


class RatingChange(models.Model):
    """What one result did to one rating, with every term of the formula."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="rating_changes")
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    played_at = models.DateTimeField()
    # What it added to the experience, which is nothing where a start's experience includes it.
    length = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    before = models.FloatField()
    opponent_before = models.FloatField()
    experience_before = models.PositiveIntegerField()
    change = models.FloatField()
    # The player's start includes this result, so it moved nothing.
    history = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["club", "played_at"]),
            models.Index(fields=["player", "club", "played_at"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "player", "club"], name="one_club_change"),
            models.UniqueConstraint(
                fields=["match", "player"], condition=Q(club=None), name="one_site_change"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.change:+.1f}"

    @property
    def after(self) -> float:
        return self.before + self.change


class Rebuild(models.Model):
    """A list that has to be worked out again from nothing: a club's, or with no club the site's."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Rebuild of the list of {self.club or 'the site'}"


class Ledger(models.Model):
    """One row, held by whoever is writing ratings, since the formula depends on order."""

    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "The ledger"
