"""A club's log: who did what to its record, and why."""

from django.db.models import QuerySet

from accounts.models import Player
from activity.models import Fact, FactQuerySet
from clubs import services as clubs
from clubs.models import Club


def log_of(club: Club, reader: Player | None) -> QuerySet[Fact]:
    """Latest first. Reasons can be personal, so it is for members alone."""
    clubs.require_membership(club, reader)
    facts: FactQuerySet = club.facts.filter(logged=True)
    return facts.for_wording()
