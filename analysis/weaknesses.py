"""Where a player loses: PR by kind of decision, position and score."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from analysis.kinds import PositionKind, ScoreKind
from analysis.models import Breakdown, DecisionKind, Performance
from analysis.performance import rate
from analysis.queries import unaided
from games.models import Seat

# A PR from fewer decisions than this is mostly chance, and is not given.
ENOUGH = 50
CUBE = "cube", _("Cube action")
GROUPS: dict[str, tuple[str, list[Any]]] = {
    "by_decision": ("kind", [(DecisionKind.PLAY.value, DecisionKind.PLAY.label), CUBE]),
    "by_position": ("position_kind", PositionKind.choices),
    "by_score": ("score_kind", ScoreKind.choices),
}
_FIGURES = ("decisions", "loss", "squared_loss")


@dataclass(frozen=True)
class Figures:
    decisions: int = 0
    loss: float = 0.0
    squared_loss: float = 0.0

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(getattr(self, name) + getattr(other, name) for name in _FIGURES))

    @property
    def pr(self) -> float | None:
        return rate(self.loss, self.decisions)

    @property
    def error(self) -> float:
        """The standard error of the PR."""
        count = self.decisions or 1
        return 500 * sqrt(max(self.squared_loss - self.loss**2 / count, 0)) / count


@dataclass(frozen=True)
class Line:
    """One kind, in the earlier and in the more recent half of the matches."""

    field: str
    name: str
    label: str
    earlier: Figures
    recent: Figures

    @property
    def query(self) -> str:
        """Of the list of mistakes that shows this line's."""
        return f"size=all&order=loss&{self.field}={self.name}"

    @property
    def total(self) -> Figures:
        return self.earlier + self.recent

    @property
    def trend(self) -> str | None:
        """Better or worse by more than chance explains, or steady. None if it is too soon."""
        if min(self.earlier.decisions, self.recent.decisions) < ENOUGH:
            return None
        change = (self.recent.pr or 0) - (self.earlier.pr or 0)
        if abs(change) <= 2 * hypot(self.recent.error, self.earlier.error):
            return "steady"
        return "better" if change < 0 else "worse"


@dataclass(frozen=True)
class Weaknesses:
    """Each group has its lines with enough decisions, worst first, and then the others."""

    overall: Line
    lines: dict[str, list[Line]]
    too_few: dict[str, list[Line]]


def weaknesses(seats: QuerySet[Seat]) -> Weaknesses:
    counted = unaided(Performance.objects.filter(seat__in=seats.order_by()))
    dates = list(counted.order_by("seat__played_at").values_list("seat__played_at", flat=True))
    recent = Q(seat__played_at__gte=dates[len(dates) // 2]) if dates else Q(pk=0)
    rows = list(
        Breakdown.objects.filter(seat__in=counted.values("seat"))
        .values(*(field for field, __ in GROUPS.values()), recent=recent)
        .annotate(**{f"all_{name}": Sum(name) for name in _FIGURES})
    )
    for row in rows:
        # Takes and passes are too rare for a line of their own.
        row["kind"] = row["kind"] if row["kind"] == DecisionKind.PLAY else CUBE[0]
    lines, too_few = {}, {}
    for group, (field, kinds) in GROUPS.items():
        found = [
            Line(field, name, str(label), *_halves([row for row in rows if row[field] == name]))
            for name, label in kinds
        ]
        enough = [line for line in found if line.total.decisions >= ENOUGH]
        lines[group] = sorted(enough, key=lambda line: -(line.total.pr or 0))
        too_few[group] = [line for line in found if 0 < line.total.decisions < ENOUGH]
    return Weaknesses(Line("", "", "", *_halves(rows)), lines, too_few)


def _halves(rows: list[Any]) -> tuple[Figures, Figures]:
    halves = [Figures(), Figures()]
    for row in rows:
        halves[bool(row["recent"])] += Figures(*(row[f"all_{name}"] for name in _FIGURES))
    return halves[0], halves[1]
