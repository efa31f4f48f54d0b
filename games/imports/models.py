from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from common.messages import from_json
from common.translating import translated
from games.formats.dates import Order
from games.models import Match


class FileName(models.Model):
    """A name that appears in one person's files. `guest` takes its seat unless it is `mine`."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="file_names", db_index=False)
    key = models.CharField(max_length=200)
    guest = models.OneToOneField(Player, models.PROTECT, related_name="file_name")
    mine = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="one_file_name")]

    def __str__(self) -> str:
        return self.guest.name


class ImportedMatch(models.Model):
    """Whose file a match came from, and the names and date that the file gave.

    `doubtful_date` is the file's, for as long as it could be read two ways. `date_order` is how
    the file writes dates, if it shows that itself or its owner has said so.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="imported")
    owner = models.ForeignKey(Player, models.CASCADE, related_name="imports")
    left = models.ForeignKey(FileName, models.CASCADE, related_name="on_the_left")
    right = models.ForeignKey(FileName, models.CASCADE, related_name="on_the_right")
    site = models.CharField(max_length=120, blank=True)
    doubtful_date = models.CharField(max_length=40, blank=True)
    date_order = models.CharField(
        max_length=12, blank=True, choices=[(each.value, each.value) for each in Order]
    )

    def __str__(self) -> str:
        return f"Import of {self.pk}"


class MoveIndex(models.Model):
    """A match's `Moves`, as they stood at `sequence` in its log, by which a copy of it is known."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="move_index")
    sequence = models.PositiveIntegerField()
    opening = models.CharField(max_length=32, blank=True, db_index=True)
    moves = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Moves of {self.pk}"


class Upload(models.Model):
    owner = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload by {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("imports:upload", args=[self.pk])

    @property
    def imports(self) -> models.QuerySet[ImportedMatch]:
        return ImportedMatch.objects.filter(match__in=self.files.values("match"))


class UploadedFile(models.Model):
    """One file of an upload. Its compressed `data` is kept only until it has been read."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        STORED = "stored"
        REPLACED = "replaced"
        DUPLICATE = "duplicate"
        FAILED = "failed"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    data = models.BinaryField(default=b"")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    remarks = models.JSONField(default=list)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["upload"], condition=Q(status="waiting"), name="file_to_read")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def messages(self) -> list[str]:
        """Its `remarks`, in the reader's language."""
        return [translated(from_json(remark)) for remark in self.remarks]
