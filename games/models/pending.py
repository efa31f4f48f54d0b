from django.db import models

from .matches import Result


class PendingResult(models.Model):
    """A result that an app above has yet to take in. It deletes this together with the effect."""

    reader = models.CharField(max_length=20)
    result = models.ForeignKey(Result, models.CASCADE, related_name="pending")

    def __str__(self) -> str:
        return f"{self.result} for {self.reader}"
