"""What every ruling has. A ruling is one module in `rulings/`, which is found by being there.

Its form on the pages, its API route and its line in the log all follow from its class.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self, TypedDict, TypeVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity import services as activity
from activity.notices import Notice
from clubs import services as clubs
from clubs.actions.fields import CONFIRM, VERSION, Field, Text, Values
from clubs.actions.table import Action, Subject
from common.errors import Conflict
from games.models import Match
from tournaments import subjects
from tournaments.fields import tournament_of
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.notices.base import About, about
from tournaments.services.access import refresh, require_status
from tournaments.services.progress import changing
from tournaments.services.state import Snapshot, snapshot

S = TypeVar("S", bound=Tournament | Entry | Pairing)
OPEN, RUNNING, FINISHED = (
    Tournament.Status.OPEN,
    Tournament.Status.RUNNING,
    Tournament.Status.FINISHED,
)


@dataclass
class Offer:
    """A form that a page shows for a ruling."""

    id: str
    title: StrOrPromise
    help: StrOrPromise
    inputs: dict[str, forms.Field]
    is_due: bool = False
    """Whether the event waits for it."""
    button: StrOrPromise = ""
    url: str = ""
    form: forms.Form = field(default_factory=forms.Form)


class Signature(TypedDict):
    actor: Player
    text: str


class Ruling(Action[S]):
    """`apply` takes each of `fields` by name, under the event's lock, and yields what happened."""

    table: ClassVar[Subject]
    title: ClassVar[StrOrPromise]
    help: ClassVar[StrOrPromise]
    position: ClassVar[int] = 100
    """Among the forms of its page."""
    statuses: ClassVar[tuple[str, ...]] = (RUNNING,)
    touches_draw: ClassVar[bool] = True
    """If not, the event is spared being laid out again."""
    needs_reason: ClassVar[bool] = True
    usual_reason: ClassVar[StrOrPromise] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            cls.table.register(cls)

    def __init__(self, actor: Player, subject: S) -> None:
        super().__init__(actor, subject)
        self.tournament = tournament_of(self)
        self.reason = ""
        # What it does that cannot be undone. If there is any, the actor has to confirm.
        self.consequences: list[str] = []

    @classmethod
    def all_fields(cls) -> dict[str, Field]:
        hint = _("Every entrant can read it in the log.")
        reason = Text(_("Reason"), help=hint, initial=cls.usual_reason, longest=1000)
        reason = reason if cls.needs_reason else Text(required=False, longest=1000)
        return cls.fields | {"reason": reason, "confirm": CONFIRM}

    @cached_property
    def seen(self) -> Snapshot:
        """The event as it was before the ruling."""
        return snapshot(self.tournament)

    @property
    def signed(self) -> Signature:
        return {"actor": self.actor, "text": self.reason}

    def entries_touched(self) -> set[int]:
        """If it changes nobody's pairings but theirs. That spares a large round robin."""
        return set()

    def is_open_to_entrant(self) -> bool:
        """Whether the actor may make it without being a director."""
        return False

    def obstacle(self) -> str:
        """Why it does not apply as things stand."""
        return ""

    def is_in_force(self) -> bool:
        """Whether it has been done already, so that doing it again changes nothing."""
        return False

    @abstractmethod
    def apply(self, *args: Any, **values: Any) -> Iterator[Notice]: ...

    def cases(self) -> list[Self]:
        """The rulings that it amounts to."""
        return [self]

    def due(self) -> list[Self]:
        return [case for case in self.cases() if not (case.obstacle() or case.is_in_force())]

    def own_values(self, values: dict[str, Any]) -> dict[str, Any]:
        """What was given for the whole ruling, as this case of it takes it."""
        return values

    def offers(self) -> Iterator[Offer]:
        """For somebody who may make it."""
        if self.tournament.status in self.statuses and (due := self.due()):
            yield Offer(self.name, *due[0].wording(), self.inputs())

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        """Its form's title and help."""
        return self.title, self.help

    def inputs(self) -> dict[str, forms.Field]:
        shown = {k: v for k, v in self.all_fields().items() if v.label and v.shown(self)}
        return {k: v for name, each in shown.items() for k, v in each.in_form(name, self).items()}

    def perform(self, data: Any) -> None:
        self._require_right()
        super().perform(data)

    def run(self, body: Values) -> None:
        self.reason = body.get("reason", "")
        with changing(
            self.tournament,
            self.actor,
            confirm=body["confirm"],
            only_results=not self.touches_draw,
            around=self.entries_touched(),
        ) as self.consequences:
            vars(self).pop("seen", None)
            if isinstance(self.subject, Entry | Pairing):
                refresh(self.subject, body.get("version", ""))
                self._require_right()
            require_status(self.tournament, *self.statuses)
            if all(obstacles := [case.obstacle() for case in self.cases()]):
                raise Conflict(obstacles[0])
            if due := self.due():
                self._carry_out(due, self.values(body))

    def _carry_out(self, cases: list[Self], values: dict[str, Any]) -> None:
        for case in cases:
            case.reason, case.consequences = self.reason, self.consequences
            for notice in case.apply(**case.own_values(values)):
                activity.record(notice)
                case.message = notice.describe() if notice.logged else case.message
        self.message = " ".join(case.message for case in cases if case.message)

    def _require_right(self) -> None:
        if not self.is_open_to_entrant():
            clubs.require_director(self.tournament.club, self.actor)


class EventRuling(Ruling[Tournament]):
    table = subjects.TOURNAMENT


class EntryRuling(Ruling[Entry]):
    table = subjects.ENTRY

    @classmethod
    def all_fields(cls) -> dict[str, Field]:
        return super().all_fields() | {"version": VERSION}

    def entries_touched(self) -> set[int]:
        return {self.subject.pk}

    def obstacle(self) -> str:
        if not self.subject.is_in_the_draw or self.subject.status == Entry.Status.INVITED:
            return gettext("%(name)s is not in the draw.") % {"name": self.subject}
        return ""


class PairingRuling(Ruling[Pairing]):
    table = subjects.PAIRING
    needs_undecided: ClassVar[bool] = True
    needs_unbegun: ClassVar[bool] = False
    covers_boards: ClassVar[bool] = False
    """Whether, on a match between teams, it is made on each board to which it applies."""

    @classmethod
    def all_fields(cls) -> dict[str, Field]:
        return super().all_fields() | {"version": VERSION}

    def entries_touched(self) -> set[int]:
        return {pk for pk in (self.subject.first_id, self.subject.second_id) if pk}

    def cases(self) -> list[Self]:
        if not (self.covers_boards and self.subject.is_team_match):
            return [self]
        boards = list(self.subject.boards.with_players().prefetch_related("legs__match"))
        for board in boards:
            board.tournament = self.tournament
        return [type(self)(self.actor, board) for board in boards] or [self]

    def own_values(self, values: dict[str, Any]) -> dict[str, Any]:
        """On a board, a team stands for its player there."""
        if not (self.subject.board and self.covers_boards):
            return values
        players = {person.team: person for person in self.subject.sides}
        return {k: players.get(v, v) if isinstance(v, Entry) else v for k, v in values.items()}

    @property
    def about(self) -> About:
        return about(self.subject)

    @property
    def finished_legs(self) -> list[Leg]:
        return [leg for leg in self.subject.legs.all() if leg.receipt_id]

    @property
    def open_match(self) -> Match | None:
        return next((leg.match for leg in self.subject.legs.all() if not leg.receipt_id), None)

    def obstacle(self) -> str:
        pairing, match = self.subject, self.open_match
        if len(pairing.sides) < 2:
            return gettext("That pairing does not have two players.")
        if self.needs_undecided and pairing.is_settled:
            return gettext("%(pairing)s is already decided.") % {"pairing": pairing}
        if self.covers_boards and pairing.is_team_match:
            return gettext("The boards of %(pairing)s are not set yet.") % {"pairing": pairing}
        if self.needs_unbegun and match and match.status != Match.Status.WAITING:
            return gettext("%(pairing)s has already begun.") % {"pairing": pairing}
        return ""


class MatchRuling(PairingRuling):
    """On the match that a pairing has open on the site."""

    covers_boards = True
    touches_draw = False

    @property
    def match(self) -> Match:
        assert self.open_match
        return self.open_match

    def obstacle(self) -> str:
        if self.open_match is None:
            return gettext("%(pairing)s has no match open on the site.") % {"pairing": self.subject}
        return ""
