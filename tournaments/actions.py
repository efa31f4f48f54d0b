"""Everything that can be done to a tournament, an entry or a pairing by one POST.

The pages and the API both serve this table, so neither can do what the other cannot.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rest_framework import serializers as s

from accounts.models import Player
from common.api import validated
from tournaments import services
from tournaments.models import Tournament
from tournaments.services import guests, leagues, races

LARGEST_SCORE = 10_000


@dataclass(frozen=True)
class Action:
    name: str
    service: Callable[..., Any]
    body: type[s.Serializer[Any]]

    def run(self, actor: Player, subject: Any, data: Any) -> Any:
        return self.service(actor, subject, **validated(self.body, data))


@dataclass(frozen=True)
class Subject:
    """A kind of thing that actions are done to."""

    path: str
    find: Callable[[Any, Player | None], Any]
    actions: dict[str, Action]


def _subject(
    path: str, find: Callable[..., Any], *rows: tuple[str, Callable[..., Any], list[str]]
) -> Subject:
    table = {}
    for name, service, wanted in rows:
        title = (
            f"{find.__name__.removeprefix('find_')} {name}".title()
            .replace("-", "")
            .replace(" ", "")
        )
        fields = {each.rstrip("?"): _field(each) for each in wanted}
        table[name] = Action(name, service, type(f"{title}Serializer", (s.Serializer,), fields))
    return Subject(path, find, table)


def _field(spec: str) -> s.Field[Any, Any, Any, Any]:
    """A body's field by name. One that ends in `?` may be left out."""
    name, required = spec.rstrip("?"), not spec.endswith("?")
    match name:
        case "confirm":
            text = "Go ahead although a 409 with the code `confirm` has listed consequences."
            return s.BooleanField(default=False, help_text=text)
        case "leave_out_absent":
            text = "Leave out those who have not checked in, without a 409 that lists them first."
            return s.BooleanField(default=False, help_text=text)
        case "version":
            text = (
                "As last read. If it has changed since, the answer is a 409 with the code `stale`."
            )
            return s.CharField(max_length=40, required=False, help_text=text)
        case "replay" | "present" | "stays_in":
            return s.BooleanField(default=name == "present")
        case "reason" | "text":
            return s.CharField(max_length=1000, required=required, allow_blank=not required)
        case "score":
            points = s.IntegerField(min_value=0, max_value=LARGEST_SCORE)
            text = "Two numbers, of which the higher is the winner's."
            return s.ListField(
                child=points,
                min_length=2,
                max_length=2,
                required=False,
                allow_null=True,
                help_text=text,
            )
        case "players":
            return s.ListField(child=s.CharField(max_length=80), max_length=1024)
        case "points" | "number":
            return s.IntegerField(min_value=1, max_value=25, required=required)
        case "seconds":
            return s.IntegerField(min_value=1, max_value=7 * 24 * 3600)
        case "mode":
            return s.ChoiceField(Tournament.Mode.values)
        case "deadline":
            return s.DateTimeField(required=required)
    return s.CharField(max_length=80, required=required, allow_blank=not required)


_RULING = ["reason", "confirm"]
_SEEN = ["reason", "version?"]
_NEWCOMER = ["player?", "guest?"]

TOURNAMENT = _subject(
    "tournaments/<slug:pk>/",
    services.find_tournament,
    ("enter", services.enter, []),
    ("invitations", services.invite, ["player"]),
    ("seeds", services.place_seeds, ["players"]),
    ("start", services.start, ["leave_out_absent", "confirm"]),
    ("rounds", services.start_round, []),
    ("latecomers", services.add_latecomer, [*_NEWCOMER, "opponent?", *_RULING]),
    ("play-off", services.record_play_off, ["players", *_RULING]),
    ("announcements", services.announce, ["text"]),
    ("pause", services.pause_all, ["reason"]),
    ("resume", services.resume_all, ["reason?"]),
    ("cancel", services.cancel, _RULING),
)
ENTRY = _subject(
    "entries/<int:pk>/",
    services.find_entry,
    ("check-in", services.check_in, ["present?"]),
    ("remove", services.remove_entry, []),
    ("exempt", services.exempt, []),
    ("withdraw", services.withdraw, [*_SEEN, "confirm"]),
    ("disqualify", services.disqualify, [*_SEEN, "confirm"]),
    ("reinstate", services.reinstate, [*_SEEN, "confirm"]),
    ("substitute", services.substitute, [*_NEWCOMER, *_SEEN, "confirm"]),
)
PAIRING = _subject(
    "pairings/<int:pk>/",
    services.find_pairing,
    ("result", services.submit_result, ["winner", "score?", "number?", "version?"]),
    ("dispute", services.dispute, ["version?"]),
    ("play", services.play_now, []),
    ("correct", services.correct, ["winner", "score?", "number?", *_SEEN, "confirm"]),
    ("void", services.void, ["replay?", *_SEEN, "confirm"]),
    ("forfeit", services.forfeit, ["player?", "stays_in?", *_SEEN, "confirm"]),
    ("advance", services.advance_instead, ["player", *_SEEN, "confirm"]),
    ("swap", services.swap, ["player", "other", *_SEEN]),
    ("penalty", services.penalise, ["player", "points", *_SEEN]),
    ("add-time", services.add_time, ["player?", "seconds", *_SEEN]),
    ("pause", services.pause_match, _SEEN),
    ("resume", services.resume_match, ["reason?", "version?"]),
    ("put-off", services.put_off, _SEEN),
    ("call", services.call, _SEEN),
    ("move", services.move, ["mode", *_SEEN]),
)
LEAGUE = _subject(
    "leagues/<int:pk>/",
    leagues.find_league,
    ("start", leagues.start_season, ["deadline?", "confirm"]),
    ("seasons", leagues.next_season, ["deadline"]),
    ("remove", leagues.delete_league, ["confirm"]),
)
RACE = _subject("races/<int:pk>/", races.find_race, ("remove", races.delete_race, []))
GUEST = _subject(
    "guests/<int:pk>/",
    guests.find_guest,
    ("claim", guests.claim, []),
    ("rename", guests.rename_guest, ["name"]),
)
CLAIM = _subject(
    "claims/<int:pk>/",
    guests.find_claim,
    ("grant", guests.grant_claim, ["confirm"]),
    ("refuse", guests.refuse_claim, []),
)
