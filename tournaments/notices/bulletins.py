"""What an event posts to its club's chat groups and webhooks."""

from typing import Any, TypedDict

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Bulletin
from tournaments.models import Tournament
from tournaments.names import written_score


class Place(TypedDict):
    """Where a pairing is in its event."""

    id: int
    flight: str
    round: int
    length: int
    board: int


class EventBulletin(Bulletin):
    subject: Tournament

    def payload(self) -> dict[str, Any]:
        event = self.subject
        return {"club": event.club.slug, "tournament": event.pk, "name": event.name}


class Opened(EventBulletin, kind="bulletin.tournament.opened"):
    label = _("An event opens")
    sentence = _("%(subject)s is open for entries.")


class Started(EventBulletin, kind="bulletin.tournament.started"):
    label = _("An event starts")
    sentence = _("%(subject)s has started.")


class Paired(EventBulletin, kind="bulletin.tournament.paired"):
    """Of the pairings that became ready to play at one moment. `players` has two for each."""

    label = _("Pairings")
    pairings: list[Place]
    players: list[Player]

    def pairs(self) -> list[list[str]]:
        names = list(map(str, self.players))
        return [names[first : first + 2] for first in range(0, len(names), 2)]

    def describe(self) -> str:
        heading = gettext("%(subject)s, to play:") % {"subject": self.subject}
        return "\n".join([heading, *(" – ".join(pair) for pair in self.pairs())])

    def payload(self) -> dict[str, Any]:
        paired = zip(self.pairings, self.pairs(), strict=False)
        return super().payload() | {"pairings": [{**at, "players": pair} for at, pair in paired]}


class PairingBulletin(EventBulletin):
    pairing: Place
    first: Player
    second: Player

    def url(self) -> str:
        return reverse("tournaments:pairing", args=[self.pairing["id"]])

    def payload(self) -> dict[str, Any]:
        place: dict[str, Any] = dict(self.pairing)
        players = [self.first.name, self.second.name]
        return super().payload() | {"pairing": place.pop("id"), **place, "players": players}


class PairingFinished(PairingBulletin, kind="bulletin.pairing.finished"):
    label = _("Results")
    side: int | None
    """Of the winner."""
    score: list[int] | None
    match: str | None
    walkover: bool
    corrected: bool

    def describe(self) -> str:
        words, order = self.words(), -1 if self.side else 1
        words["winner"], words["loser"] = [self.first, self.second][::order]
        words["score"] = written_score(self.score)
        if self.side is None and self.score:
            text = gettext("%(first)s and %(second)s drew, %(score)s.")
        elif self.side is None:
            text = gettext("%(first)s – %(second)s has no winner.")
        elif self.walkover:
            text = gettext("%(winner)s has a walkover against %(loser)s.")
        elif self.score:
            text = gettext("%(winner)s beat %(loser)s, %(score)s.")
        else:
            text = gettext("%(winner)s beat %(loser)s.")
        heading = gettext("%(subject)s, corrected:") if self.corrected else "%(subject)s:"
        return f"{heading} {text}" % words

    def payload(self) -> dict[str, Any]:
        winner = None if self.side is None else [self.first, self.second][self.side].name
        told = {name: getattr(self, name) for name in ("score", "match", "walkover", "corrected")}
        return super().payload() | {"winner": winner, **told}


class PairingReopened(PairingBulletin, kind="bulletin.pairing.reopened"):
    label = _("A result is taken back")
    sentence = _("%(subject)s: the result of %(first)s – %(second)s no longer stands.")


class Finished(EventBulletin, kind="bulletin.tournament.finished"):
    label = _("An event ends")
    champions: list[Player]

    def describe(self) -> str:
        if not self.champions:
            return gettext("%(subject)s is over, with no winner.") % self.words()
        return gettext("%(subject)s is won by %(champions)s.") % self.words()

    def payload(self) -> dict[str, Any]:
        return super().payload() | {"champions": [each.name for each in self.champions]}


class Cancelled(EventBulletin, kind="bulletin.tournament.cancelled"):
    label = _("An event is cancelled")
    sentence = _("%(subject)s has been cancelled.")
