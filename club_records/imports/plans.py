"""What an import would do, and the questions that stand in its way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from club_records.models import Batch, ImportJob
from clubs.sheets import Column, Sheet
from common.bounds import first_faults
from common.errors import Conflict, Invalid
from ratings.forecast import RatingMove

NEW = "new"


@dataclass(frozen=True)
class Order:
    """What to import, with the director's answers so far."""

    source: bytes | str
    answers: Mapping[str, str] = field(default_factory=dict)
    store: bool = False
    skip_bad_rows: bool = False
    asks_date: bool = False
    """Whether to ask when ratings stood. Otherwise those with no date stand before every result."""
    file_name: str = ""
    job: ImportJob | None = None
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
    chosen: str = ""
    """The answer that holds unless another is given. With one, it is only a hint."""


@dataclass(frozen=True)
class Change:
    """To a member's `email`, `starting_rating`, `experience` or `rating_date`."""

    field: str
    before: object
    after: object


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    cells: list[object]
    action: str
    adds: bool
    changes: list[Change] = field(default_factory=list)


@dataclass
class Plan:
    answers: Mapping[str, str]
    lines: list[Line] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    ratings: list[RatingMove] = field(default_factory=list)
    has_undated_ratings: bool = False
    """Whether the sheet has ratings, and does not itself say when they stood."""
    lacks_date: bool = False
    batch: Batch | None = None
    _asked: dict[str, Question] = field(default_factory=dict)

    def take_in(self, sheet: Sheet[Any]) -> None:
        self.problems, self.notes, self.columns = sheet.problems, sheet.notes, sheet.columns

    def ask(self, question: Question) -> str:
        """The answer that was given, or else the question's own; empty while it is open."""
        if (answer := self.answers.get(question.key, "")) in question.options:
            question = replace(question, chosen=answer)
        return self._asked.setdefault(question.key, question).chosen

    @property
    def questions(self) -> list[Question]:
        return [each for each in self._asked.values() if not each.chosen]

    @property
    def hints(self) -> list[Question]:
        return [each for each in self._asked.values() if each.chosen]

    @property
    def ignored_columns(self) -> list[str]:
        return [each.heading or f"#{each.number}" for each in self.columns if not each.role]

    @property
    def stored(self) -> bool:
        return self.batch is not None

    @property
    def added(self) -> int:
        return sum(line.adds for line in self.lines)

    @property
    def changed(self) -> int:
        return sum(bool(line.changes) for line in self.lines)


def require_clear(plan: Plan, order: Order) -> None:
    if order.store and plan.questions:
        raise Conflict(first_faults([each.text for each in plan.questions]), code="ambiguous")
    if order.store and plan.problems and not order.skip_bad_rows:
        raise Invalid(first_faults(plan.problems))
