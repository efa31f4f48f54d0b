from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.models import Match
from games.models.matches import new_id
from ratings.models import Start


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


class Merge(models.Model):
    """A director's decision that a guest is somebody else, until it has been carried out."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    guest = models.OneToOneField(Player, models.CASCADE, related_name="+")
    target = models.ForeignKey(Player, models.CASCADE, related_name="+")
    decided_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.guest} into {self.target}"


class ImportJob(models.Model):
    """A large import, which a worker stores while its director watches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="import_jobs")
    director = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    # One of these holds the sheet, until the job is over.
    file = models.BinaryField(default=b"")
    text = models.TextField(blank=True)
    answers = models.JSONField(default=dict)
    file_name = models.CharField(max_length=100, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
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


class Batch(models.Model):
    """One import, with all that is needed to undo it."""

    class Status(models.TextChoices):
        # One whose hold has lapsed was cut short.
        STORING = "storing"
        STORED = "stored"
        UNDOING = "undoing"
        UNDONE = "undone"

    club = models.ForeignKey(Club, models.CASCADE, related_name="batches")
    director = models.ForeignKey(Player, models.CASCADE, related_name="+")
    job = models.OneToOneField(ImportJob, models.SET_NULL, null=True, related_name="batch")
    kind = models.CharField(max_length=10)
    file_name = models.CharField(max_length=100, blank=True)
    # The id of the event that entrants were imported into.
    event = models.CharField(max_length=20, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.STORING)
    added = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    # Whoever stores or undoes it moves this on as they go. Until then no other import begins.
    held_until = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(status="undoing"), name="batch_to_undo")
        ]

    def __str__(self) -> str:
        return f"Batch {self.pk} of {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("club_records:batches", args=[self.club.slug])

    @property
    def is_held(self) -> bool:
        return self.held_until > timezone.now()

    @property
    def is_undone(self) -> bool:
        return self.status in (self.Status.UNDOING, self.Status.UNDONE)


class ImportedResult(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="sheet_row")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="results")
    row = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Row {self.row} of {self.batch}"


class ImportedPerson(models.Model):
    """Somebody whom a batch listed or made, and what it did to them."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="people")
    row = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created = models.BooleanField(default=False)
    entered = models.BooleanField(default=False)
    start = models.OneToOneField(Start, models.SET_NULL, null=True, related_name="imported")
    # Both are empty unless it changed their address.
    email_before = models.EmailField(blank=True)
    email_after = models.EmailField(blank=True)

    def __str__(self) -> str:
        return f"{self.player} in {self.batch}"


class Alias(models.Model):
    """A name by which a club's sheets have known somebody, kept so that it is known again.

    It outlasts a deleted account, so it is a digest. It has no player once a guest is removed.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases")
    digest = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="aliases")

    def __str__(self) -> str:
        return f"A name of {self.player}"


class Report(models.Model):
    """A player's word of a friendly. Once it is confirmed, a match with its id takes its place."""

    id = models.CharField(max_length=8, primary_key=True, default=new_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reporter_won = models.BooleanField()
    length = models.PositiveSmallIntegerField()
    loser_points = models.PositiveSmallIntegerField(null=True)
    played_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64)

    class Meta:
        ordering = ["-played_at", "id"]

    def __str__(self) -> str:
        return f"{self.reporter} – {self.opponent}"
