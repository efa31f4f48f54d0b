"""Brackets that start as soon as they are full, each of which opens the next."""

import re
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from tournaments.models import Entry, Member, Purse, Tournament
from tournaments.settings import put_settings, settings_of

from . import progress, setup


def full(now: datetime) -> QuerySet[Tournament]:
    coming = Tournament.objects.filter(status=Tournament.Status.OPEN, blitz_size__isnull=False)
    signed_up = Count("entries", filter=Q(entries__status=Entry.Status.ENTERED))
    due = coming.exclude(starts_at__gt=now)
    return due.alias(signed_up=signed_up).filter(signed_up__gte=F("blitz_size"))


def start_if_full(tournament: Tournament) -> None:
    is_full = full(timezone.now()).filter(pk=tournament.pk).exists
    if not (tournament.blitz_size and tournament.is_open and is_full()):
        return
    following = None
    with progress.changing(tournament):
        if is_full():
            following = _open_next(tournament)
            # Whoever was let in stays in, so that the bracket is as full as it was counted.
            tournament.entries.update(exempt=True)
            setup.make_draw(tournament, None)
    if following:
        start_if_full(following)


def next_name(name: str) -> str:
    """After "Blitz" comes "Blitz 2", and then "Blitz 3"."""
    numbered = re.fullmatch(r"(.*\s#?)([0-9]{1,3})", name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (f"{name} ", 1)
    return f"{stem[-96:]}{number + 1}"


def _open_next(tournament: Tournament) -> Tournament:
    """It takes over the waiting list."""
    settings = settings_of(tournament) | {"name": next_name(tournament.name), "starts_at": None}
    following = put_settings(Tournament(club=tournament.club, part_of=tournament.part_of), settings)
    following.save(force_insert=True)
    for purse in Purse.objects.filter(tournament=tournament):
        purse.tournament = following
        purse.save(force_insert=True)
    waiting = list(
        tournament.entries.filter(status=Entry.Status.WAITING).values_list("pk", flat=True)
    )
    Member.objects.filter(entry__in=waiting).update(tournament=following)
    Entry.objects.filter(pk__in=waiting).update(tournament=following)
    Entry.objects.filter(pk__in=waiting[: following.capacity]).update(status=Entry.Status.ENTERED)
    return following
