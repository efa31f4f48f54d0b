"""Refusing, by name, what does not start from backgammon's opening position."""

from typing import NoReturn

from games.engine import BAR, Position

from .draft import MatchFileError

_NACKGAMMON = tuple({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}.get(point, 0) for point in range(BAR + 1))


def refuse_variant(name: str) -> NoReturn:
    name = "Nackgammon" if name.lower().startswith("nack") else name[:40]
    raise MatchFileError(f"This is {name}; only backgammon is read.")


def refuse_position_file() -> NoReturn:
    raise MatchFileError(
        "This file holds one set-up position, not a match. "
        "To study it, paste its XGID or GNU ID on the analysis board."
    )


def refuse_set_up(where: str, position: Position | None = None) -> NoReturn:
    if position and _NACKGAMMON in (position.mine, position.theirs):
        refuse_variant("Nackgammon")
    raise MatchFileError(f"{where}: the position is set up by hand, so it is not a match.")
