"""What an import would do, and the questions that stand in its way."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from operator import itemgetter

from django.utils.translation import gettext as _

from accounts.names import name_key, search_key, with_name
from clubs.models import Club, Membership
from common.bounds import first_faults
from common.errors import Conflict, Invalid

NEW = "new"


@dataclass(frozen=True)
class Order:
    """What to import, with the director's answers so far."""

    source: bytes | str
    answers: Mapping[str, str] = field(default_factory=dict)
    store: bool = False
    skip_bad_rows: bool = False
    on_progress: Callable[[int, int], object] = lambda done, total: None
    """Told how many rows are stored, and of how many."""

    def progress_over(self, total: int) -> Callable[[int], object]:
        return lambda done: self.on_progress(done, total)


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. The answer is one of the keys of `options`."""

    key: str
    text: str
    options: dict[str, str]


@dataclass(frozen=True)
class Change:
    """To a member's `email` or `starting_rating`."""

    field: str
    before: str | float | None
    after: str | float


@dataclass(frozen=True)
class Line:
    row: int
    cells: list[object]
    action: str
    adds: bool
    changes: list[Change] = field(default_factory=list)


@dataclass(frozen=True)
class RatingMove:
    """On the club's list. Somebody new has no rating before."""

    name: str
    before: float | None
    after: float


@dataclass
class Plan:
    lines: list[Line] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    ratings: list[RatingMove] = field(default_factory=list)
    stored: bool = False

    @property
    def added(self) -> int:
        return sum(line.adds for line in self.lines)

    @property
    def changed(self) -> int:
        return sum(bool(line.changes) for line in self.lines)


class Matcher:
    """Finds who a name means among a club's members, and asks when it cannot know."""

    def __init__(self, club: Club, order: Order, plan: Plan) -> None:
        self.answers, self.plan = order.answers, plan
        self.members: dict[str, list[tuple[str, Membership]]] = defaultdict(list)
        self.alike: dict[str, dict[str, str]] = defaultdict(dict)
        self.asked: set[str] = set()
        for member in club.memberships.select_related("player").order_by("id"):
            for name in filter(None, (member.player.name, member.known_as)):
                self.members[name_key(name)].append((name, member))
                self.remember(name)

    def remember(self, name: str) -> None:
        """Have a later name that is nearly this one asked about."""
        self.alike[_likeness(name)].setdefault(name_key(name), name)

    def named(self, name: str) -> list[Membership]:
        found = with_name(name, self.members[name_key(name)], itemgetter(0))
        return list(dict.fromkeys(member for _name, member in found))

    def spelling(self, name: str, email: str | None = None, others: Collection[str] = ()) -> str:
        """The known name that this one nearly is, if the director says so; otherwise itself.

        `others` are the keys of names that are known to be other people's.
        """
        alike = self.alike[_likeness(name)]
        near = [known for key, known in alike.items() if key not in others]
        if name_key(name) in alike or not near:
            return name
        for known in near:
            if any(same_address(member.email, email) for member in self.named(known)):
                return known
        options = {f"as-{known}": known for known in near} | {NEW: _("Somebody new")}
        text = _("Who is %(name)s?") % {"name": name}
        answer = self._ask(Question(f"name-{name_key(name)}", text, options))
        return name if answer in (None, NEW) else options[str(answer)]

    def find(self, row: int, name: str, email: str | None = None) -> Membership | None:
        """None for somebody new, or while the question is open."""
        namesakes = self.named(name)
        same = [member for member in namesakes if same_address(member.email, email)]
        if len(same) == 1 or not namesakes:
            return same[0] if same else None
        if len(namesakes) == 1 and not (email and namesakes[0].email):
            return namesakes[0]
        options = {str(member.player_id): member.description for member in namesakes}
        if email:
            options[NEW] = _("Somebody new")
        words = {"row": row, "name": f"{name} {email or ''}".strip()}
        text = _("Row %(row)s: who is %(name)s?") % words
        answer = self._ask(Question(f"row-{row}-{name_key(name)}", text, options))
        return next((member for member in namesakes if str(member.player_id) == answer), None)

    def _ask(self, question: Question) -> str | None:
        if (answer := self.answers.get(question.key)) in question.options:
            return answer
        if question.key not in self.asked:
            self.asked.add(question.key)
            self.plan.questions.append(question)
        return None


def same_address(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.casefold() == other.casefold())


def _likeness(name: str) -> str:
    """The same without accents or punctuation, and with the surname first or last."""
    return " ".join(sorted(re.sub(r"[-,.]", " ", search_key(name).replace("'", "")).split()))


def require_clear(plan: Plan, order: Order) -> None:
    if order.store and plan.questions:
        raise Conflict(first_faults([each.text for each in plan.questions]), code="ambiguous")
    if order.store and plan.problems and not order.skip_bad_rows:
        raise Invalid(first_faults(plan.problems))
