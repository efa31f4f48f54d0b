"""What happens to a team and its people."""

from collections.abc import Iterable
from typing import TypedDict

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models import Entry, Tournament

from .arranging import written_for
from .base import EntryNotice, PairingNotice, line_up_key


class TeamNotice(EntryNotice):
    team: Player
    entry: int
    """The team's."""

    def url(self) -> str:
        return reverse("tournaments:entry", args=[self.entry])


class AboutTeam(TypedDict):
    subject: Tournament
    player: Player
    team: Player
    entry: int


def about_team(team: Entry, reader: Player) -> AboutTeam:
    return {"subject": team.tournament, "player": reader, "team": team.player, "entry": team.pk}


class AskedToJoin(TeamNotice, kind="team.invited"):
    sentence = _("%(actor)s asks you to play for %(team)s.")
    ends_with_event = True


class AskedToLead(TeamNotice, kind="team.club_invited"):
    sentence = _("%(actor)s invites %(team)s to enter a team. Accept, and you are its captain.")
    ends_with_event = True


class PutInTeam(TeamNotice, kind="team.picked"):
    sentence = _("%(actor)s has put you in %(team)s.")


class JoinedInPlay(TeamNotice, kind="team.joined_in_play"):
    sentence = _("%(player)s has joined %(team)s.")
    told_as = _("you are now in %(team)s.")
    logged = True


class MadeCaptain(TeamNotice, kind="team.captain"):
    sentence = _("you are now the captain of %(team)s.")


class Accepted(TeamNotice, kind="team.accepted"):
    """For the captain, or if a club has accepted, for the directors who invited it."""

    sentence = _("%(actor)s has accepted for %(team)s.")

    def key(self) -> str:
        return f"{self.subject.topic}.team.{self.entry}"


class LineUpWanted(PairingNotice, kind="team.line_up_wanted"):
    ends_with_event = True
    captains: list[Player]
    moment: str

    def readers(self) -> Iterable[Player]:
        return self.captains

    def key(self) -> str:
        return line_up_key(self.pairing)

    def line_for(self, reader: Player) -> str:
        words = self.words() | {"time": written_for(reader, self.moment, self.subject)}
        return str(_("%(subject)s: hand in your line-up for %(pairing)s by %(time)s.")) % words
