"""Writing `.mat`, in the layout of GNU Backgammon."""

import re

from games.engine import legal_plays

from .record import Act, GameRecord, MatchRecord, Step

_LEFT_WIDTH = 28


def write_mat(record: MatchRecord) -> str:
    names = [_plain(name.replace(":", " ")) or "?" for name in record.players]
    switches = (
        {"Crawford": True} if record.length else {"Jacoby": record.jacoby, "Beaver": record.beavers}
    )
    tags = {
        "Site": record.site,
        "Match ID": record.match_id,
        "Event": record.event,
        "Player 1": names[0],
        "Player 2": names[1],
        "EventDate": record.date.replace("-", "."),
        **{rule: "On" if used else "Off" for rule, used in switches.items()},
        "CubeLimit": "" if record.cube else "1",
    }
    lines = [f'; [{key} "{_plain(value)}"]' for key, value in tags.items() if value]
    lines += ["", f" {record.length} point match"]
    for number, game in enumerate(record.games, 1):
        left, right = (f"{name} : {points}" for name, points in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<29}  {right}", *_game_lines(record, game)]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    """Text that cannot break out of its line or its tag."""
    return re.sub(r'[\s"]+', " ", text).strip()


def _game_lines(record: MatchRecord, game: GameRecord) -> list[str]:
    rows: list[list[str]] = []
    for step in filter(_is_written, game.steps):
        if not rows or step.seat == 0 or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][step.seat] = _entry(step)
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


def _is_written(step: Step) -> bool:
    """GNU Backgammon makes a last roll's forced play itself, even one that wins the game."""
    unplayed = step.dice if step.act is Act.ROLL else None
    plays = legal_plays(step.position, unplayed) if unplayed else []
    return len(plays) != 1 or not plays[0].result.is_won


def _entry(step: Step) -> str:
    if step.dice:
        moves = "".join(f" {start}/{end}{'*' * hit}" for start, end, hit in step.moves)
        return f"{step.dice[0]}{step.dice[1]}:{' ???' if step.act is Act.ROLL else moves}"
    return {
        Act.DOUBLE: f" Doubles => {step.cube.value * 2}",
        Act.BEAVER: f" Beavers => {step.cube_after.value}",
        Act.RACCOON: f" Raccoons => {step.cube_after.value}",
        Act.TAKE: " Takes",
        Act.PASS: " Drops",
    }[step.act]
