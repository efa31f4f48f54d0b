"""Values over time as the coordinates of a line chart, for a template to draw in SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 300
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Chart:
    """The line runs left to right by match. `levels` label the horizontal rules, top first."""

    line: str
    levels: list[int]
    first: datetime
    last: datetime
    lowest: float
    highest: float

    @property
    def area(self) -> str:
        return f"0,{HEIGHT} {self.line} {WIDTH},{HEIGHT}"

    @property
    def rules(self) -> list[int]:
        return [round(HEIGHT * index / (len(self.levels) - 1)) for index in range(len(self.levels))]


def line_chart(points: Sequence[tuple[datetime, float]]) -> Chart | None:
    """A chart of points that are in order of time; None if they are too few for a line."""
    if len(points) < 2:
        return None
    values = [value for __, value in points]
    lowest, highest = min(values), max(values)
    step = next((step for step in _STEPS if highest - lowest <= 4 * step), _STEPS[-1])
    bottom = floor(lowest / step) * step
    top = max(ceil(highest / step) * step, bottom + step)
    shown = [*values[: -1 : ceil(len(values) / MOST_POINTS)], values[-1]]
    line = " ".join(
        f"{WIDTH * index / (len(shown) - 1):.1f},{HEIGHT * (top - value) / (top - bottom):.1f}"
        for index, value in enumerate(shown)
    )
    levels = list(range(top, bottom - 1, -step))
    return Chart(line, levels, points[0][0], points[-1][0], lowest, highest)
