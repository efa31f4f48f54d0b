"""The program that holds a neural engine: one JSON question a line in, one answer a line out.

It is run by its path, under our Python for Open Sage and under GNU Backgammon's embedded Python
for that engine, so it imports nothing from the project. It ends when its input closes, which is
also what happens when its parent dies.

A board is a pair of 26 counts (off, points 1 to 24, bar), the player on roll first. Equities are
that player's, before the roll, in units of the cube. Depths are counted as GNU Backgammon does.
"""

import contextlib
import json
import os
import re
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

Board = list[list[int]]
Stakes = dict[str, Any]
Value = tuple[list[float], float]

Origin = tuple[Board, list[int]]
"""The board and dice of the play that led to each board of a question."""

Trials = dict[str, Any]
"""The means of one batch of games, with their standard errors. `take` is only there if a double
was rolled out too, and `equity` is then that of not doubling."""

BATCH = 36
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]


def flip_stakes(stakes: Stakes) -> Stakes:
    return {**stakes, "owner": -stakes["owner"], "away": stakes["away"][::-1]}


def flip_chances(chances: list[float]) -> list[float]:
    return [1 - chances[0], *chances[3:5], *chances[1:3]]


class Sage:
    """Open Sage through its C++ bindings: its analyser searches every play to the full depth."""

    def __init__(self) -> None:
        import bgbot_cpp
        from bgsage.weights import bearoff_db_path, default_weights

        self.name = "Open Sage"
        self.cpp = bgbot_cpp
        self.weights = weights = default_weights()
        self._roller = cache(self._new_roller)
        self.nets = bgbot_cpp.create_strategy(
            weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        )
        self.bearoffs = bgbot_cpp.BearoffDB()
        if not self.bearoffs.load(bearoff_db_path()):
            raise RuntimeError("Open Sage's bear-off database is missing.")
        owners = bgbot_cpp.CubeOwner
        self.owners = {0: owners.CENTERED, 1: owners.PLAYER, -1: owners.OPPONENT}

    def values(
        self, boards: list[Board], stakes: Stakes, depth: int, origin: Origin | None
    ) -> list[Value]:
        # The position before the play picks the net, so that one net compares all the plays.
        root = self._signed(origin[0]) if origin else []
        return [self._value(self._signed(board), stakes, depth, root) for board in boards]

    def no_double(self, board: Board, stakes: Stakes, depth: int) -> Value:
        signed = self._signed(board)
        if depth == 0:
            chances, _ = self._value(signed, stakes, 0, [])
            efficiency = self.cpp.cube_efficiency(
                chances, self.cpp.is_race(signed), *self.cpp.pip_counts(signed)
            )
            return chances, self.cpp.cube_decision_1ply(
                chances, cube_x=efficiency, **self._cube(stakes)
            ).equity_nd
        # Sage's own cube analysis reloads the weights on every call, so we deal the first roll.
        cube = self._cube(stakes)
        turn = {**cube, "board": signed, "cube_owner": cube["owner"]}
        replies = self.cpp.batch_checker_play(
            [{**turn, "die1": high, "die2": low} for high, low in ROLLS],
            self.nets,
            n_threads=1,
            jacoby=stakes["jacoby"],
            beaver=False,
        )
        theirs = flip_stakes(stakes)
        chances, equity = [0.0] * 5, 0.0
        for (high, low), reply in zip(ROLLS, replies, strict=True):
            best = reply["moves"][0]["board"] if reply["moves"] else signed
            after, value = self._value(self.cpp.flip_board(best), theirs, depth - 1, signed)
            weight = (1 if high == low else 2) / 36
            equity -= weight * value
            for index, chance in enumerate(flip_chances(after)):
                chances[index] += weight * chance
        return chances, equity

    def roll_out(self, board: Board, stakes: Stakes, seed: int, origin: Origin | None) -> Trials:
        signed = self._signed(board)
        roller = self._roller(self.cpp.is_race(signed))
        roller.set_seed(seed)
        found = roller.cube_decision(
            signed, beaver=False, max_cube_value=int(stakes["cubeless"]), **self._cube(stakes)
        )
        return {
            "chances": found["probs"],
            "equity": found["equity_nd"],
            "error": found["cubeless_se" if stakes["cubeless"] else "equity_nd_se"],
            "take": found["equity_dt"],
            "take_error": found["equity_dt_se"],
        }

    def _new_roller(self, race: bool) -> Any:
        weights = self.weights
        roller = self.cpp.create_rollout(
            weights.strategy_type,
            weights.weight_paths_list,
            weights.hidden_sizes_list,
            n_trials=BATCH,
            # At a glance it bears off measurably badly, and a race is cheap to search.
            decision_ply=3 if race else 1,
            ultra_late_threshold=9999,
        )
        self.cpp.rollout_set_bearoff_db(roller, self.bearoffs)
        return roller

    def _value(self, signed: list[int], stakes: Stakes, depth: int, root: list[int]) -> Value:
        found = self.cpp.cubeful_probs_and_equity_nply(
            signed,
            strategy=self.nets,
            n_plies=depth + 1,
            beaver=False,
            bearoff_db=self.bearoffs,
            root_board=root,
            **self._cube(stakes),
        )
        return found["probs"], found["equity"]

    def _cube(self, stakes: Stakes) -> dict[str, Any]:
        return {
            "owner": self.owners[stakes["owner"]],
            "cube_value": stakes["cube"],
            "away1": stakes["away"][0],
            "away2": stakes["away"][1],
            "is_crawford": stakes["crawford"],
            "jacoby": stakes["jacoby"],
        }

    @staticmethod
    def _signed(board: Board) -> list[int]:
        mine, theirs = board
        return [theirs[25], *(mine[point] - theirs[25 - point] for point in range(1, 25)), mine[25]]


class Gnubg:
    """GNU Backgammon, from the inside."""

    def __init__(self) -> None:
        import gnubg

        self.name = "GNU Backgammon"
        self.gnubg = gnubg
        for setting in (
            *("player 0 human", "confirm new off", "evaluation chequerplay eval plies 0"),
            *("output digits 5", "output mwc off", "export moves number 1000"),
            *(f"rollout trials {BATCH}", "rollout chequerplay plies 0"),
            "rollout cubedecision plies 0",
        ):
            gnubg.command(f"set {setting}")

    def values(
        self, boards: list[Board], stakes: Stakes, depth: int, origin: Origin | None
    ) -> list[Value]:
        # Each call sleeps 10 ms waiting for a worker thread, so the first look is one hint.
        hints = self._hints(*origin, flip_stakes(stakes)) if origin and not depth else {}
        return [hints.get(str(each)) or self._evaluate(each, stakes, depth, 0) for each in boards]

    def no_double(self, board: Board, stakes: Stakes, depth: int) -> Value:
        return self._evaluate(board, stakes, depth, 1)

    def roll_out(self, board: Board, stakes: Stakes, seed: int, origin: Origin | None) -> Trials:
        """It can roll out a play or a cube decision, and gives the errors only in an export."""
        self.gnubg.command(f"set rollout seed {seed}")
        self.gnubg.command(f"set cube use {'off' if stakes['cubeless'] else 'on'}")
        if origin:
            place = list(self._hints(*origin, flip_stakes(stakes))).index(str(board))
            self.gnubg.command(f"analyse rollout move {place + 1}")
        else:
            self._set_up(board, [0, 0], stakes)
            self.gnubg.command("analyse rollout cube")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rollout.txt")
            self.gnubg.command(f'export position text "{path}"')
            lines = [line for line in path.read_text().splitlines() if " CF " in line]
        means, errors, *taken = (
            [float(figure.replace(",", ".")) for figure in re.findall(r"-?\d+[.,]\d+", line)]
            for line in lines
        )
        chances = [*means[:3], *means[4:6]]
        if origin:
            return {"chances": flip_chances(chances), "equity": -means[-1], "error": errors[-1]}
        cube = {"take": taken[0][-1], "take_error": taken[1][-1]}
        return {"chances": chances, "equity": means[-1], "error": errors[-1], **cube}

    def _set_up(self, board: Board, dice: list[int], stakes: Stakes) -> None:
        turn = self.gnubg.posinfo(1, 0, 0, 1, tuple(dice))
        self.gnubg.command(f"set jacoby {'on' if stakes['jacoby'] else 'off'}")
        self.gnubg.command(
            f"set gnubgid {self.gnubg.gnubgid(*self._situation(board, stakes), turn)}"
        )

    def _evaluate(self, board: Board, stakes: Stakes, depth: int, equity: int) -> Value:
        question = (*self._situation(board, stakes), self.gnubg.evalcontext(1, depth, 1, 1, 0.0))
        return list(self.gnubg.evaluate(*question)[:5]), self.gnubg.cfevaluate(*question)[equity]

    def _hints(self, board: Board, dice: list[int], stakes: Stakes) -> dict[str, Value]:
        """The opponent's value after each play, by the board that the opponent then sees."""
        self._set_up(board, dice, stakes)
        return {
            str(self._after(board, hint["move"])): (
                flip_chances(list(hint["details"]["probs"])),
                -hint["equity"],
            )
            for hint in self.gnubg.hint(5000)["hint"]
        }

    @staticmethod
    def _after(board: Board, play: str) -> Board:
        mine, theirs = list(board[0]), list(board[1])
        for route in play.replace("bar", "25").replace("off", "0").split():
            route, _, times = route.rstrip(")").partition("(")
            points = route.replace("*", "").split("/")
            mine[int(points[0])] -= int(times or 1)
            mine[int(points[-1])] += int(times or 1)
            for hit in re.findall(r"(\d+)\*", route):
                theirs[25] += theirs[25 - int(hit)]
                theirs[25 - int(hit)] = 0
        return [theirs, mine]

    def _situation(self, board: Board, stakes: Stakes) -> tuple[object, object]:
        mine, theirs = stakes["away"]
        length = max(mine, theirs) + 1 if mine else 0
        score = (length - theirs, length - mine)
        owner = {0: -1, 1: 1, -1: 0}[stakes["owner"]]
        cube = self.gnubg.cubeinfo(stakes["cube"], owner, 1, length, score, stakes["crawford"], 0)
        cube.update(jacoby=int(stakes["jacoby"]), beavers=0)
        return (tuple(board[1][1:]), tuple(board[0][1:])), cube


def serve(back_end: str, niceness: int) -> None:
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    engine = Sage() if back_end == "sage" else Gnubg()
    answer: object = engine.name
    while True:
        # The new line ends whatever GNU Backgammon was printing.
        print("\n" + json.dumps({"answer": answer}), flush=True)
        if not (line := sys.stdin.readline()):
            return
        method, boards, stakes, depth, origin = json.loads(line)
        if method == "value":
            answer = engine.values(boards, stakes, depth, origin)
        elif method == "roll_out":
            answer = engine.roll_out(boards[0], stakes, seed=depth, origin=origin)
        else:
            answer = [engine.no_double(board, stakes, depth) for board in boards]


if __name__ == "__main__":
    # The parent can be gone at any moment, also before it has said a word.
    if greeting := sys.stdin.readline():
        with contextlib.suppress(BrokenPipeError):
            serve(*json.loads(greeting))
