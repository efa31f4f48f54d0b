"""How soon after a 7-point match between two people its report is there, on an idle site.

    python -m benchmarks.report_delay [--matches N] [--pace SECONDS]

Both sides play as the club-level bot does, through the API, and wait between actions. People are
slower than the default pace, which only gives the site more time.
"""

import argparse
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bots.choosing import choose
from bots.levels import BY_NAME
from games.engine import Cube, Game, Phase, Position, Rules, State, new_match
from tests.support.site import Site

RULES = Rules(7)


def state_of(shown: dict[str, Any]) -> State:
    seat = shown["players"].index
    owner, dice = shown["cube"]["owner"], shown["dice"]
    game = Game(
        position=Position.from_id(shown["position_id"]),
        on_roll=seat(shown["on_roll"]),
        dice=dice and (dice[0], dice[1]),
        cube=Cube(shown["cube"]["value"], owner and seat(owner)),
        crawford=shown["crawford"],
    )
    phase = Phase.DOUBLED if shown["offer"] else Phase.PLAY if dice else Phase.ROLL
    return State(RULES, new_match(RULES).clock, phase, score=tuple(shown["score"]), game=game)


def delay(site: Any, pace: float) -> str:
    people = {person.name: person for person in (site.person(), site.person())}
    first, second = people.values()
    shown = first.challenge(second, RULES.length)
    for person in people.values():
        shown = person.act(shown, "ready")
    while shown["status"] == "playing":
        time.sleep(pace)
        action = choose(state_of(shown), BY_NAME["ClubBot"], random.Random(shown["decision"]))
        shown = people[shown["to_act"]].act(shown, action.kind, play=action.play)
    ended = time.monotonic()
    while first.api.get(f"matches/{shown['id']}/report/").json().get("status") != "done":
        time.sleep(0.1)
    return f"{shown['game']} games, {shown['decision']} actions: {time.monotonic() - ended:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=3)
    parser.add_argument("--pace", type=float, default=0.3)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        for __ in range(options.matches):
            print(delay(site, options.pace), "(target: 10 s at most)", flush=True)


if __name__ == "__main__":
    main()
