from django.db import models
from django.urls import reverse

from accounts.models import Player
from clubs.models import Club


class Claim(models.Model):
    """A player's word that they are one of a club's guests, until a director agrees or not."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="claims")
    guest = models.ForeignKey(Player, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["guest", "player"], name="one_claim")]

    def __str__(self) -> str:
        return f"{self.player} claims {self.guest}"

    def get_absolute_url(self) -> str:
        return reverse("club_records:guest", args=[self.guest_id])
