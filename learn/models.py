from django.db import models

from accounts.models import User


class Progress(models.Model):
    """How many of a lesson's steps somebody with an account has done."""

    user = models.ForeignKey(User, models.CASCADE, related_name="lesson_progress")
    lesson = models.SlugField(db_index=False)
    steps = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson"], name="one_progress")]

    def __str__(self) -> str:
        return f"{self.user}: {self.steps} steps of {self.lesson}"
