"""Writing `.mat`, in the layout of GNU Backgammon."""

import re

from games.engine import VARIANTS, legal_plays

from .concessions import as_resignations
from .record import Act, GameRecord, MatchRecord, Step

_LEFT_WIDTH = 28


def write_mat(record: MatchRecord) -> str:
    names = [_plain(name.replace(":", " ")) or "?" for name in record.players]
    switches = (
        {"Crawford": True} if record.length else {"Jacoby": record.jacoby, "Beaver": record.beavers}
    )
    games = as_resignations(record)
    cubes = [game.first_cube for game in games]
    tags = {
        "Site": record.site,
        "Match ID": record.match_id,
        "Event": record.event,
        "Player 1": names[0],
        "Player 2": names[1],
        "EventDate": record.date.replace("-", "."),
        "Variation": VARIANTS[record.variant].mat_name,
        **{rule: "On" if used else "Off" for rule, used in switches.items()},
        "CubeLimit": "" if record.cube else "1",
        "First Cubes": " ".join(map(str, cubes)) if set(cubes) - {1} else "",
    }
    lines = [f'; [{key} "{_plain(value)}"]' for key, value in tags.items() if value]
    if len(games) > len(record.games):
        lines.append(f"; Conceded in game {len(record.games)}. Those after it were not played.")
    lines += ["", f" {record.length} point match"]
    for number, game in enumerate(games, 1):
        left, right = (f"{name} : {points}" for name, points in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<29}  {right}", *_game_lines(record, game)]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    """Text that cannot break out of its line or its tag."""
    return re.sub(r'[\s"]+', " ", text).strip()


def _game_lines(record: MatchRecord, game: GameRecord) -> list[str]:
    rows: list[list[str]] = []
    for seat, entry in _entries(game):
        if not rows or seat == 0 or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][seat] = entry
    ending = []
    if game.winner is not None:
        wins = f" Wins {game.value} point{'s' * (game.value != 1)}"
        if record.length and record.score_after(game)[game.winner] == record.length:
            wins += " and the match"
        if game.winner == 1 and rows and not rows[-1][1]:
            rows[-1][1] = wins
        else:
            ending = [" " * (5 + _LEFT_WIDTH * game.winner) + wins]
    # The padding stays: past the end of a short line, GNU Backgammon reads the line before again.
    return [
        f"{number:3}) {left:<{_LEFT_WIDTH - 1}} {right}"
        for number, (left, right) in enumerate(rows, 1)
    ] + ending


def _entries(game: GameRecord) -> list[tuple[int, str]]:
    steps = list(filter(_is_written, game.steps))
    if not steps and game.winner is not None:
        # GNU Backgammon scores no game that has no roll. No real one opens with this.
        return [(1 - game.winner, "11: ???")]
    last_roll = max((index for index, step in enumerate(steps) if step.dice), default=-1)
    entries = [(step.seat, _entry(step, index < last_roll)) for index, step in enumerate(steps)]
    if steps and steps[-1].act in (Act.BEAVER, Act.RACCOON):
        entries.append((1 - steps[-1].seat, " Takes"))
    return entries


def _is_written(step: Step) -> bool:
    """GNU Backgammon makes a last roll's forced play itself, even one that wins the game."""
    unplayed = step.dice if step.act is Act.ROLL else None
    plays = legal_plays(step.position, unplayed) if unplayed else []
    return len(plays) != 1 or not plays[0].result.is_won


def _entry(step: Step, played_on: bool) -> str:
    if step.dice:
        moves = "".join(f" {start}/{end}{'*' * hit}" for start, end, hit in step.moves)
        return f"{step.dice[0]}{step.dice[1]}:{' ???' if step.act is Act.ROLL else moves}"
    # GNU Backgammon calls a raccoon a beaver too, and takes either to be followed by a roll.
    redouble = f" {'Beavers' if played_on else 'Doubles'} => {step.cube_after.value}"
    return {
        Act.DOUBLE: f" Doubles => {step.cube.value * 2}",
        Act.BEAVER: redouble,
        Act.RACCOON: redouble,
        Act.TAKE: " Takes",
        Act.PASS: " Drops",
    }[step.act]
