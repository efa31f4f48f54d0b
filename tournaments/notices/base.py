"""What the notices of an event, an entry and a pairing have in common."""

from collections.abc import Iterable
from typing import ClassVar, TypedDict

from django.db.models import QuerySet
from django.urls import reverse
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity.categories import Category
from activity.notices import Notice
from tournaments.models import Entry, Pairing, Tournament


class EventNotice(Notice):
    subject: Tournament
    category = Category.FIXTURES
    told_as: ClassVar[StrOrPromise] = ""
    """How its readers' inboxes put it, if not as the log does."""
    ends_with_event: ClassVar[bool] = False
    """Whether it leaves every inbox once the event is over or cancelled."""

    def recipients(self) -> Iterable[Player]:
        readers = list(self.readers())
        if not (teams := [each for each in readers if each.is_team]):
            return readers
        theirs = self.subject.members.filter(player__in=teams, until=None).values("entry")
        people = self.subject.members.filter(entry__team__in=theirs, until=None)
        return [*readers, *(m.player for m in people.filter(entry__status__in=Entry.WITH_TEAM))]

    def key(self) -> str:
        return self.subject.topic

    def line_for(self, reader: Player) -> str:
        told = str(self.told_as) % self.words() if self.told_as else self.describe()
        return f"{self.subject}: {told} {self.text}".strip()


class ForEntrants(EventNotice):
    def readers(self) -> Iterable[Player]:
        return self.entrants()

    def entrants(self) -> QuerySet[Player]:
        listening = (Entry.Status.ENTERED, Entry.Status.WAITING)
        members = self.subject.members.with_status(*listening)
        return Player.objects.filter(pk__in=members.values("player"), user__isnull=False)


class ForDirectors(EventNotice):
    def readers(self) -> Iterable[Player]:
        return self.subject.club.directors()

    def key(self) -> str:
        return f"{self.subject.topic}.{self.kind}"

    def url(self) -> str:
        return reverse("tournaments:console", args=[self.subject.pk])


class EntryNotice(EventNotice):
    """Of one player's own standing in the event, for them."""

    player: Player

    def readers(self) -> Iterable[Player]:
        return [self.player]

    def key(self) -> str:
        return entry_key(self.subject)


class PairingNotice(EventNotice):
    """Of a decision on a pairing, for its players."""

    pairing: int
    players: list[Player]

    def readers(self) -> Iterable[Player]:
        return self.players

    def key(self) -> str:
        return ruling_key(self.pairing)

    def url(self) -> str:
        return reverse("tournaments:pairing", args=[self.pairing])

    def opponent_of(self, reader: Player | None) -> Player | None:
        if reader and self.subject.doubles:
            pair = self.subject.entries.filter(people__members__player=reader).first()
            reader = pair.player if pair else reader
        return next((each for each in self.players if each != reader), None)

    def words(self) -> dict[str, object]:
        return super().words() | {"pairing": " – ".join(map(str, self.players))}


class About(TypedDict):
    subject: Tournament
    pairing: int
    players: list[Player]


def about(pairing: Pairing) -> About:
    return {"subject": pairing.tournament, "pairing": pairing.pk, "players": pairing.players}


def entry_key(tournament: Tournament) -> str:
    return f"{tournament.topic}.entry"


def line_up_key(pairing_id: int) -> str:
    return f"line-up.{pairing_id}"


def ruling_key(pairing_id: int) -> str:
    return f"ruling.{pairing_id}"


def report_key(pairing_id: int) -> str:
    return f"pairing.{pairing_id}"


def time_key(pairing_id: int) -> str:
    return f"pairing.{pairing_id}.time"


def deadline_key(pairing_id: int) -> str:
    return f"pairing.{pairing_id}.deadline"


def thread_key(pairing_id: int) -> str:
    return f"pairing.{pairing_id}.thread"


def owed_key(tournament: Tournament, player_id: int) -> str:
    """For a line about all the matches that one player has left."""
    return f"{tournament.topic}.owed.{player_id}"


def opened_key(tournament: Tournament) -> str:
    return f"{tournament.topic}.opened"
