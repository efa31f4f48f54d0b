from django.db import models
from django.urls import reverse
from django.utils import timezone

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


class ImportJob(models.Model):
    """A large import, which a worker stores while its director watches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="import_jobs")
    director = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    # One of these holds the sheet, until the job is over.
    file = models.BinaryField(default=b"")
    text = models.TextField(blank=True)
    answers = models.JSONField(default=dict)
    # The worker moves this on as it goes. Once it has passed, another may take the job over.
    held_until = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    refusal = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Import of {self.kind} into {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("club_records:import_job", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"import.{self.pk}"
