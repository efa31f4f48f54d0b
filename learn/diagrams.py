"""The rule book's diagrams, by rule. A play is drawn only if the engine finds it legal."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import BAR, Cube, Rules, State, find_play
from learn.scenes import (
    LEARNER,
    MY_START,
    OPPONENT,
    START,
    THEIR_START,
    Json,
    checkers,
    notes,
    scene,
    situation,
)


@dataclass(frozen=True)
class Diagram:
    state: State
    caption: StrOrPromise
    play: str = ""
    lit: Collection[int] = ()
    way_home: int | None = None

    def shown(self) -> Json:
        game = self.state.game
        moves = find_play(game.position, game.dice, self.play).moves if game.dice else ()
        return {"scene": scene(self.state), "notes": notes(self.lit, self.way_home, moves)}


DIAGRAMS = {
    "set-up": Diagram(
        situation(),
        _("The start. You are light, and follow the arrow to your home board."),
        way_home=LEARNER,
        lit=range(1, 7),
    ),
    "moving": Diagram(
        situation(START, (5, 2)), _("One way to play 5-2: 13/8 24/22."), "13/8 24/22"
    ),
    "blocks": Diagram(
        situation(START, (5, 3)),
        _("The 19-point is blocked, so 24/16 must go by way of 21."),
        "24/16",
        lit=[19],
    ),
    "hitting": Diagram(
        situation(checkers(MY_START, {1: 1, 9: 1, 12: 5, 17: 3, 19: 5}), (4, 2)),
        _("The 4 hits the blot: 13/9* 24/22."),
        "13/9 24/22",
    ),
    "entering": Diagram(
        situation(checkers({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, THEIR_START), (6, 3)),
        _("The 6 is blocked, so the 3 must enter: bar/22 13/7."),
        "bar/22 13/7",
    ),
    "highest-point": Diagram(
        situation(checkers({5: 1, 4: 3, 3: 3, 2: 2}, {20: 2, 21: 3, 22: 3, 23: 2}), (6, 3)),
        _("With the 6-point empty, the 6 takes from the highest: 5/off 3/off."),
        "5/off 3/off",
    ),
    "winning": Diagram(
        situation(checkers({}, {3: 1, 17: 2, 19: 4, 20: 4, 21: 2, 22: 2})),
        _("A backgammon: dark has nothing off, and a checker in your home board."),
        lit=[3],
    ),
    "owning": Diagram(
        situation(
            checkers({8: 2, 6: 4, 5: 4, 4: 3, 3: 2}, {13: 1, 17: 3, 19: 4, 20: 3, 21: 2, 22: 2}),
            rules=Rules(0),
            cube=Cube(2, OPPONENT),
        ),
        _("You doubled, and dark took. The cube is on their side, showing 2."),
    ),
}
