"""A position as a picture, for a newsletter or a chat group. One layout serves SVG and PNG."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from django.utils.html import escape
from django.utils.translation import gettext as _

from games.engine import BAR, OFF
from games.formats import Diagram

WIDTH, HEIGHT = 640, 520
POINT, RADIUS, STACK = 40, 18, 5
LEFT, TOP, BOTTOM = 60, 56, 464
BAR_X, MIDDLE = LEFT + 6.5 * POINT, (TOP + BOTTOM) / 2
PAPER, FRAME, FELT, INK, EDGE = "#fffcf6", "#5b3a24", "#e6d3ac", "#2a2119", "#8a7a66"
POINTS = ("#8f3b1c", "#b89b6a")
# By seat: the upper player is dark, and the lower light.
CHECKERS = ("#2a2220", "#fbf5e6")
PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
# A PNG is twice the layout's size, and is drawn at twice that to smooth its edges.
SCALE, SMOOTHING = 2, 2


class Polygon(NamedTuple):
    corners: list[tuple[float, float]]
    fill: str


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    edge: str


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: int
    fill: str = INK


Shape = Polygon | Circle | Text


def as_svg(diagram: Diagram) -> str:
    parts = []
    for shape in _shapes(diagram):
        match shape:
            case Polygon(corners, fill):
                points = " ".join(f"{x:g},{y:g}" for x, y in corners)
                parts.append(f'<polygon points="{points}" fill="{fill}"/>')
            case Circle(x, y, radius, fill, edge):
                place = f'cx="{x:g}" cy="{y:g}" r="{radius}"'
                parts.append(f'<circle {place} fill="{fill}" stroke="{edge}"/>')
            case Text(x, y, text, size, fill):
                place = f'x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size}"'
                parts.append(f'<text {place} fill="{fill}">{escape(text)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" text-anchor="middle">'
        f"<title>{diagram.xgid}</title>{''.join(parts)}</svg>\n"
    )


def as_png(diagram: Diagram) -> bytes:
    from PIL import Image, ImageDraw, ImageFont  # Not kept in memory by a site that draws none.

    zoom = SCALE * SMOOTHING
    image = Image.new("RGB", (WIDTH * zoom, HEIGHT * zoom))
    pen = ImageDraw.Draw(image)
    for shape in _shapes(diagram):
        match shape:
            case Polygon(corners, fill):
                pen.polygon([(x * zoom, y * zoom) for x, y in corners], fill)
            case Circle(x, y, radius, fill, edge):
                pen.circle((x * zoom, y * zoom), radius * zoom, fill, edge, zoom)
            case Text(x, y, text, size, fill):
                pen.text(
                    (x * zoom, y * zoom), text, fill, ImageFont.load_default(size * zoom), "mm"
                )
    written = BytesIO()
    image.reduce(SMOOTHING).save(written, "PNG")
    return written.getvalue()


def _shapes(diagram: Diagram) -> Iterator[Shape]:
    """Whoever is to decide is the lower player."""
    lower = diagram.on_roll ^ diagram.doubled
    yield _box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, PAPER)
    yield _box(WIDTH / 2, MIDDLE, WIDTH - 16, BOTTOM - TOP + 44, FRAME)
    for x in (BAR_X - 3.5 * POINT, BAR_X + 3.5 * POINT):
        yield _box(x, MIDDLE, 6 * POINT, BOTTOM - TOP, FELT)
    for point in range(1, BAR):
        x, base, up = _foot(point)
        corners = [(x - POINT / 2, base), (x + POINT / 2, base), (x, base + up * 170)]
        yield Polygon(corners, POINTS[point % 2])
        yield Text(x, base - up * 11, str(point), 12, FELT)
    for near, seat in enumerate((1 - lower, lower)):
        yield from _side(diagram.sides[seat], near)
        yield Text(WIDTH / 2, HEIGHT - 17 if near else 17, _caption(diagram, seat), 17)
    if diagram.cube_limit > 1:
        yield from _cube(diagram, lower)
    for index, die in enumerate(diagram.dice or ()):
        x = BAR_X + (3 + index) * POINT + 4 * index
        yield _box(x, MIDDLE, 36, 36, CHECKERS[1])
        for across, down in PIPS.get(die) or PIPS[1] + PIPS[die - 1]:
            yield Circle(x + 10 * across, MIDDLE + 10 * down, 3, INK, INK)


def _foot(point: int) -> tuple[float, float, int]:
    """The middle of a point's base, and which way it runs, by the lower player's numbers."""
    column = 12 - point if point <= 12 else point - 13
    x = LEFT + (column + 0.5 + (column >= 6)) * POINT
    return (x, BOTTOM, -1) if point <= 12 else (x, TOP, 1)


def _side(counts: tuple[int, ...], near: int) -> Iterator[Shape]:
    fill, ink, away = CHECKERS[near], CHECKERS[1 - near], -1 if near else 1
    for point, count in enumerate(counts):
        if point in (OFF, BAR):
            x = BAR_X if point else WIDTH - 34
            base, up, shown = (
                (MIDDLE + away * 24, away, 3) if point else (BOTTOM if near else TOP, away, 1)
            )
        else:
            (x, base, up), shown = _foot(point if near else BAR - point), STACK
        places = [base + up * RADIUS * (2 * height + 1) for height in range(min(count, shown))]
        yield from (Circle(x, y, RADIUS, fill, EDGE) for y in places)
        if count > shown:
            yield Text(x, places[-1], str(count), 18, ink)


def _cube(diagram: Diagram, lower: int) -> Iterator[Shape]:
    cube, x = diagram.cube, 34.0
    y = {None: MIDDLE, lower: BOTTOM - 20}.get(cube.owner, TOP + 20)
    value = cube.value * 2 if diagram.doubled else cube.value
    if diagram.doubled:
        x, y = BAR_X - 3.5 * POINT, MIDDLE
    yield _box(x, y, 38, 38, CHECKERS[1])
    yield Text(x, y, str(value if value > 1 else 64), 22 if value < 100 else 14)


def _caption(diagram: Diagram, seat: int) -> str:
    score, length = diagram.score[seat], diagram.length
    points = _("%(points)s of %(length)s") % {"points": score, "length": length}
    pips = _("%(count)s pips") % {"count": diagram.position.pips[seat != diagram.on_roll]}
    parts = [points if length else _("Unlimited"), pips]
    if diagram.crawford and score == length - 1:
        parts.append(_("Crawford"))
    if seat == diagram.on_roll and not diagram.dice:
        parts.append(_("doubles") if diagram.doubled else _("on roll"))
    return " · ".join(parts)


def _box(x: float, y: float, width: float, height: float, fill: str) -> Polygon:
    """Around its middle."""
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Polygon([(x + a * width / 2, y + b * height / 2) for a, b in signs], fill)
