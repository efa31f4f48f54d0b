"""Inputs that name people or give scores. Here, at the edge, names become entries and players."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from accounts import services as accounts
from accounts.models import Player
from accounts.names import with_name
from clubs import services as clubs
from clubs.actions.fields import Field, Values
from clubs.models import Club
from common.bounds import BoundedList
from common.errors import Invalid
from tournaments.models import Entry, Tournament
from tournaments.services.access import require_both
from tournaments.services.arranging.times import MOST_TIMES
from tournaments.services.entries import add_entry
from tournaments.services.rosters import LARGEST_ROSTER, Newcomers, new_team, require_teams

BOTH = "*"


def tournament_of(action: Any) -> Tournament:
    tournament: Tournament = getattr(action.subject, "tournament", action.subject)
    return tournament


def entries_named(tournament: Tournament, names: Iterable[str]) -> list[Entry]:
    entries, found = list(tournament.entries.with_players()), []
    exactly = {str(entry): entry for entry in entries}
    for name in names:
        if not (entry := exactly.get(name) or next(iter(with_name(name, entries)), None)):
            raise Invalid(_("%(name)s is not in this tournament.") % {"name": name})
        found.append(entry)
    return found


def player_named(club: Club, player: str, guest: str) -> Player:
    """The account called `player`, or else the club's guest called `guest`, new if need be."""
    if bool(player) == bool(guest):
        raise Invalid(_("Name either a player or a guest."))
    return clubs.guest_named(club, guest) if guest else accounts.require_player(player)


@transaction.atomic
def add_named(director: Player, tournament: Tournament, player: str = "", guest: str = "") -> Entry:
    """A guest who turns out not to be wanted is not made."""
    clubs.require_director(tournament.club, director)
    return add_entry(director, tournament, player_named(tournament.club, player, guest))


def names_field(help_text: str) -> Any:
    name = s.CharField(max_length=80)
    return BoundedList(child=name, max_length=LARGEST_ROSTER, required=False, help_text=help_text)


def team_fields() -> dict[str, Any]:
    return {
        "team": s.CharField(max_length=80, required=False, allow_blank=True, help_text="Its name."),
        "players": names_field("A team's people and bots, in board order."),
        "guests": names_field("Its people who have no account. They follow the players."),
    }


def team_named(actor: Player, club: Club, body: Values) -> Newcomers:
    """A new team from `team_fields`. Only a director can bring guests."""
    people = [accounts.require_player(name) for name in body.get("players", ())]
    if guests := body.get("guests"):
        clubs.require_director(club, actor)
        people += [clubs.guest_named(club, name) for name in guests]
    return new_team(body.get("team", ""), people)


def typed_team(actor: Player, tournament: Tournament, name: str, lines: str) -> Newcomers:
    """A new team from a page, which lists its people in board order, one to a line."""
    names = [line.strip() for line in lines.splitlines() if line.strip()]
    if len(names) > LARGEST_ROSTER:
        raise Invalid(_("A team can have %(most)s players at most.") % {"most": LARGEST_ROSTER})
    return new_team(
        name, [typed_player(actor, tournament, tournament.club, each) for each in names]
    )


def typed_player(actor: Player, tournament: Tournament, club: Club, name: str) -> Player:
    """Somebody for a team of this club's. Only its directors can mean a guest."""
    if clubs.directs(club, actor):
        who = typed_newcomer(tournament, name, as_guest=False, club=club)
        return player_named(club, who.get("player", ""), who.get("guest", ""))
    return accounts.require_player(name)


def typed_newcomer(
    tournament: Tournament, name: str, as_guest: bool, club: Club | None = None
) -> dict[str, str]:
    """Whom a director means by a name: a member first, then any account, then in a room a guest."""
    members = [] if as_guest else clubs.members_named(club or tournament.club, name)
    if members:
        return {"guest" if members[0].player.is_guest else "player": members[0].player.name}
    if as_guest or not (tournament.is_online or accounts.find_player(name)):
        return {"guest": name}
    return {"player": name}


class Seated(Field):
    """One of a pairing's two entries. If it is not required, none means both."""

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        both = [] if self.required else [(BOTH, _("Both"))]
        return {name: self.choice(action.subject.sides, *both)}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        return {} if typed.get(name, BOTH) == BOTH else {name: typed[name]}

    def value(self, name: str, body: Values, action: Any) -> Entry | None:
        pairing = action.subject
        if not body.get(name):
            return None
        if found := with_name(body[name], pairing.sides):
            entry: Entry = found[0]
            return entry
        require_both(pairing)
        message = _("%(name)s is not in %(pairing)s.")
        raise Invalid(message % {"name": body[name], "pairing": pairing})


@dataclass(frozen=True, kw_only=True)
class Entrant(Field):
    """Any entry of the event. A form offers those that `among` gives for the action."""

    among: Callable[[Any], Iterable[Entry]]

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        choices = list(self.among(action))
        return {name: self.choice(choices, many=True)} if choices else {}

    def value(self, name: str, body: Values, action: Any) -> Entry | None:
        return entries_named(tournament_of(action), [body[name]])[0] if body.get(name) else None


class Entrants(Field):
    """Entries of the event, in order."""

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: BoundedList(child=s.CharField(max_length=80), max_length=1024)}

    def value(self, name: str, body: Values, action: Any) -> list[Entry]:
        return entries_named(tournament_of(action), body[name])


class Times(Field):
    """A list in the API; on a page, the boxes `time_0`, `time_1` and so on."""

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: BoundedList(child=s.DateTimeField(), max_length=MOST_TIMES)}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        return {name: [typed[key] for n in range(MOST_TIMES) if (key := f"time_{n}") in typed]}


class Account(Field):
    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        widget = forms.TextInput({"list": "known", "autocomplete": "off"})
        return {name: forms.CharField(max_length=80, widget=widget, **self._for_form())}

    def value(self, name: str, body: Values, action: Any) -> Any:
        return accounts.require_player(body[name])


class Person(Account):
    """A `player` or a `guest` in the API; on a page, a name and a tick box.

    For a visiting team, a guest is one of its own club's.
    """

    def in_api(self, name: str) -> dict[str, Any]:
        optional = Field(required=False)
        return optional.in_api("player") | optional.in_api("guest")

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        as_guest = forms.BooleanField(label=_("A guest, with no account"), required=False)
        return super().in_form("who", action) | {"as_guest": as_guest}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        who, club = typed.get("who"), _club_of(action)
        if who and not clubs.directs(club, action.actor):
            return {"player": who}
        return typed_newcomer(tournament_of(action), who, "as_guest" in typed, club) if who else {}

    def value(self, name: str, body: Values, action: Any) -> Any:
        club = _club_of(action)
        if body.get("guest"):
            clubs.require_director(club, action.actor)
        return player_named(club, body.get("player", ""), body.get("guest", ""))


def _club_of(action: Any) -> Club:
    entry = action.subject if isinstance(action.subject, Entry) else None
    return (entry and (entry.team or entry).club) or tournament_of(action).club


class Newcomer(Person):
    """Whoever is to take a place in the draw: a person, or in an event for teams a whole team."""

    def in_api(self, name: str) -> dict[str, Any]:
        lines = s.CharField(max_length=2000, required=False, help_text="Or both, one to a line.")
        return super().in_api(name) | team_fields() | {"people": lines}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        if not _wants_team(action):
            return super().in_form(name, action)
        lines = forms.Textarea({"rows": 4})
        return {
            "team": forms.CharField(label=_("Team"), max_length=80, required=False),
            "people": forms.CharField(label=_("Players, one to a line"), widget=lines),
        }

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        if _wants_team(action):
            return {key: typed[key] for key in ("team", "people") if key in typed}
        return super().from_form(name, typed, action)

    def value(self, name: str, body: Values, action: Any) -> Newcomers:
        tournament = tournament_of(action)
        if "team" in body:
            require_teams(tournament)
        if not _wants_team(action):
            return Newcomers(super().value(name, body, action))
        if "people" in body:
            team = typed_team(action.actor, tournament, body.get("team", ""), body["people"])
        else:
            team = team_named(action.actor, tournament.club, body)
        if len(team.people) < (2 if tournament.doubles else 1):
            raise Invalid(_("Name the team and its players."))
        return team


def _wants_team(action: Any) -> bool:
    return tournament_of(action).has_teams and not getattr(action.subject, "team_id", None)


class BoardOrder(Entrants):
    """People of a team, from board one down. On a page, a choice for each board."""

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        boxes = [f"board_{number}" for number in range(1, tournament_of(action).team_size + 1)]
        return {name: [typed[box] for box in boxes if box in typed]}
