from django.db import models


class KeyFingerprint(models.Model):
    """A hash of one of the site's keys, by which a process with another key is noticed."""

    name = models.CharField(max_length=40, primary_key=True)
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name
