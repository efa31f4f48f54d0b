from django.db import models
from django.db.models import Q

from .entries import Entry
from .play import Pairing


class LineUp(models.Model):
    """Who plays on which board, as a captain handed it in. The other team cannot see it."""

    team = models.ForeignKey(Entry, models.CASCADE, related_name="line_ups")
    # Empty for the team's next match, whichever that turns out to be.
    pairing = models.ForeignKey(Pairing, models.CASCADE, null=True, related_name="line_ups")
    # Ids of the team's people, from board one down.
    order = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["team", "pairing"], name="one_line_up_a_match"),
            models.UniqueConstraint(
                fields=["team"], condition=Q(pairing=None), name="one_next_line_up"
            ),
        ]

    def __str__(self) -> str:
        return f"Line-up of {self.team}"
