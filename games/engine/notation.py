"""Plays as players write them: `bar/22 13/8`, `24/18*/13`, `6/off(2)`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .errors import IllegalPlay, UnreadablePlay
from .errors import gettext_noop as _
from .position import BAR, OFF
from .reasons import Reason

_POINT = r"(?:bar|off|b|o|\d{1,2}(?!\d))"
_CHAIN = re.compile(
    rf"[\s,]*(?P<points>{_POINT}(?:\*?\s*[/-]\s*{_POINT})+)\*?(?:\s*\((?P<times>[1-4])\)\*?)?[\s,]*",
    re.ASCII,
)
_NAMED = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


class Move(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    hit: bool = False


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def write_play(moves: Iterable[Move]) -> str:
    """The short form: one checker's moves joined, naming a point on the way only where it hit."""
    routes: list[list[Move]] = []
    for move in sorted(moves, reverse=True):
        route = next((route for route in routes if route[-1].end == move.start), None)
        if route is None:
            routes.append([move])
        else:
            route.append(move)
    hits = {move.end for route in routes for move in route if move.hit}
    paths = Counter(
        (route[0].start, *(move.end for move in route[:-1] if move.hit), route[-1].end)
        for route in routes
    )
    words = []
    for (start, *stops), times in paths.items():
        word = point_name(start)
        for stop in stops:
            word += f"/{point_name(stop)}{'*' if stop in hits else ''}"
            hits.discard(stop)
        words.append(word if times == 1 else f"{word}({times})")
    return " ".join(words)


def parse_play(text: str) -> list[tuple[int, int]]:
    """Each leg that the text names, as (start, end). Hit marks are ignored: the board knows."""
    legs: list[tuple[int, int]] = []
    rest = text.lower().strip()
    while rest:
        chain = _CHAIN.match(rest)
        if chain is None:
            raise UnreadablePlay(
                _("Cannot read “%(text)s”. Write a play like 24/18 13/11, bar/22 or 6/off."),
                text=rest[:40],
            )
        names = re.findall(_POINT, chain["points"])
        points = [_NAMED[name] if name in _NAMED else int(name) for name in names]
        if max(points) > BAR:
            raise UnreadablePlay(_("There is no point %(point)s."), point=max(points))
        legs += list(pairwise(points)) * int(chain["times"] or 1)
        rest = rest[chain.end() :]
    if any(end >= start for start, end in legs):
        raise IllegalPlay(Reason.BACKWARDS)
    return legs
