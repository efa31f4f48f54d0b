from django.db import models

from games.models import Match
from moderation.models import Complaint


class MatchComplaint(models.Model):
    """A complaint that is about an event's match. Its directors close it apart from moderators."""

    complaint = models.OneToOneField(
        Complaint, models.CASCADE, primary_key=True, related_name="about_match"
    )
    match = models.ForeignKey(Match, models.CASCADE, related_name="complaints")
    closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Complaint about {self.match_id}"


class Strike(models.Model):
    """A rated match that a moderator took off the rating lists, so that it can be put back."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="strike")

    def __str__(self) -> str:
        return f"Strike of {self.pk}"
