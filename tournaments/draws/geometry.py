"""Where the boxes and connecting lines of a bracket go, on sheets that fit a screen or a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .values import BYE, Fixture

BOX_WIDTH, BOX_HEIGHT = 184, 48
_COLUMN, _ROW = BOX_WIDTH + 24, BOX_HEIGHT + 18
_TOP = 58
"""Room for the rounds' titles."""
_MOST_ROWS, _MOST_COLUMNS = 16, 5


@dataclass(frozen=True)
class Box:
    fixture: Fixture
    x: int
    y: int


@dataclass
class Sheet:
    columns: dict[int, int]
    """Each round's left edge."""
    boxes: list[Box] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    """SVG paths."""
    trails: dict[int, str] = field(default_factory=dict)
    """For each entrant, the lines along which they have gone on."""
    rows: int = 0

    @property
    def width(self) -> int:
        return max(self.columns.values()) + BOX_WIDTH + 2

    @property
    def height(self) -> int:
        return _TOP + self.rows * _ROW - 14


def sheets(flight: Sequence[Fixture], *, whole: bool = False) -> list[Sheet]:
    """Lay out one flight, `whole` or cut to fit paper.

    A bye gets no box: its player appears in the round after.
    """
    by_key = {fixture.key: fixture for fixture in flight}
    by_round: dict[int, list[Fixture]] = {}
    for fixture in flight:
        by_round.setdefault(fixture.round, []).append(fixture)
    drawn = [n for n, fixtures in by_round.items() if any(BYE not in f.seats for f in fixtures)]
    found = []
    sizes = {number: len(fixtures) for number, fixtures in by_round.items()}
    for band in [drawn] if whole and drawn else _bands(drawn, sizes):
        roots = by_round[band[-1]]
        step = len(roots) if whole else max(1, len(roots) * _MOST_ROWS // len(by_round[band[0]]))
        for start in range(0, len(roots), step):
            columns = {number: 1 + i * _COLUMN for i, number in enumerate(band)}
            sheet = Sheet(columns)
            for root in roots[start : start + step]:
                _place(root, by_key, sheet)
            if sheet.boxes:
                found.append(sheet)
    return found


def _bands(rounds: list[int], sizes: dict[int, int]) -> Iterator[list[int]]:
    while rounds:
        fits = len(rounds) <= _MOST_COLUMNS + 1 and sizes[rounds[0]] <= _MOST_ROWS
        count = len(rounds) if fits else min(_MOST_COLUMNS, max(len(rounds) - 3, 1))
        yield rounds[:count]
        rounds = rounds[count:]


def _place(fixture: Fixture, by_key: dict[str, Fixture], sheet: Sheet) -> list[Box]:
    """Place what feeds a fixture, then the fixture. Gives the boxes whose lines lead on."""
    if fixture.round < min(sheet.columns):
        return []
    feeders = [
        box
        for key in fixture.winners_of
        if key in by_key
        for box in _place(by_key[key], by_key, sheet)
    ]
    if BYE in fixture.seats:
        return feeders
    if feeders:
        y = sum(box.y for box in feeders) // len(feeders)
    else:
        y = _TOP + sheet.rows * _ROW
        sheet.rows += 1
    box = Box(fixture, sheet.columns[fixture.round], y)
    sheet.boxes.append(box)
    middle, bend = BOX_HEIGHT // 2, box.x - (_COLUMN - BOX_WIDTH) // 2
    for feeder in feeders:
        line = f"M{feeder.x + BOX_WIDTH} {feeder.y + middle}H{bend}V{y + middle}H{box.x}"
        sheet.lines.append(line)
        if isinstance(winner := feeder.fixture.winner, int):
            sheet.trails[winner] = sheet.trails.get(winner, "") + line
    return [box]
