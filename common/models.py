from django.db import models
from django.utils import timezone


class KeyFingerprint(models.Model):
    """A hash of one of the site's keys, by which a process with another key is noticed."""

    name = models.CharField(max_length=40, primary_key=True)
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """The receipt for a form that was sent, by which a second copy of it is known.

    `form` and `content` are keyed hashes, so nothing that was typed is kept. `location` is where
    the answer led, and is empty while the form is being dealt with.
    """

    content = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64, db_index=True)
    location = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.content
