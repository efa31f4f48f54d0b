"""When the site could take a move, and when it could not."""

from datetime import timedelta

from django.db import models


class Heartbeat(models.Model):
    """One row: when players could last reach the site."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Outage(models.Model):
    """A gap in the heartbeat. It is kept until every clock has been given it back."""

    SHORTEST = timedelta(seconds=2)

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"
