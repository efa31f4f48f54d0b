"""What can be done to an open, and at an event's desk."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from accounts.models import Player
from clubs import services as clubs
from clubs.actions.fields import Field, Flag, Number, Values
from clubs.actions.table import Action, Subject
from common.bounds import BoundedList
from tournaments import services
from tournaments.fields import player_named, typed_newcomer
from tournaments.models import Entry, Open, Tournament
from tournaments.services import opens, prizes, registration
from tournaments.subjects import ENTRY

OPEN = Subject("open", "opens/<number:pk>/", opens.find_open)


class Event(Field):
    """A tournament, by its id."""

    def value(self, name: str, body: Values, action: Any) -> Tournament:
        return services.find_tournament(body[name], action.actor)


class Events(Field):
    """Ids in the API; on a page, a choice of `division` and a tick box for each other event."""

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: BoundedList(child=s.CharField(max_length=8), max_length=32)}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        return {name: [typed[key] for key in typed if key.startswith(("division", "event_"))]}

    def value(self, name: str, body: Values, action: Any) -> list[Tournament]:
        return [services.find_tournament(pk, action.actor) for pk in body[name]]


class Registrant(Field):
    """A `player` or a `guest`, or with neither the actor. On a page, a name."""

    def in_api(self, name: str) -> dict[str, Any]:
        optional = Field(required=False)
        return optional.in_api("player") | optional.in_api("guest")

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        room = Tournament(club=action.subject.club, mode=Tournament.Mode.OVER_THE_BOARD)
        who = typed.get("who", "").strip()
        return typed_newcomer(room, who, "as_guest" in typed) if who else {}

    def value(self, name: str, body: Values, action: Any) -> Player | None:
        club, player, guest = action.subject.club, body.get("player", ""), body.get("guest", "")
        if guest:
            clubs.require_director(club, action.actor)
        return player_named(club, player, guest) if player or guest else None


class AnEntry(Number):
    def value(self, name: str, body: Values, action: Any) -> Entry | None:
        return services.find_entry(body[name], action.actor) if name in body else None


class Tick(Field):
    """True or false. If it is left out, what is stored stays."""

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.BooleanField(default=None, allow_null=True)}


OPEN.offer("events", opens.add_event, tournament=Event())
OPEN.offer("remove-event", opens.remove_event, tournament=Event())
OPEN.offer("play-now", opens.play_now)
OPEN.offer(
    "check-in",
    registration.check_in,
    entry=AnEntry(required=False, most=2**53),
    present=Flag(initial=True),
)
ENTRY.offer("payment", prizes.record_payment, paid=Tick(), side_pool=Tick())


@OPEN.register
class Register(Action[Open]):
    __doc__ = registration.register.__doc__
    name = "register"
    fields = {"events": Events(), "player": Registrant(), "only": Flag(), "present": Flag()}

    @transaction.atomic
    def run(self, body: Values) -> None:
        values = self.values(body)
        registration.register(self.actor, self.subject, **values)
        if values["player"]:
            self.message = _("%(name)s is registered.") % {"name": values["player"]}
        else:
            self.message = _("Your registration is saved.")


@OPEN.register
class DeleteOpen(Action[Open]):
    __doc__ = opens.delete_open.__doc__
    name = "remove"
    deletes = True

    def run(self, body: Values) -> None:
        opens.delete_open(self.actor, self.subject)
        self.message = _("%(name)s has been deleted.") % {"name": self.subject}
        self.onward = self.subject.club.get_absolute_url()
