"""GNU Backgammon's `.sgf`: one tree a game, with White in seat 0."""

import re
from collections.abc import Iterator

from common.messages import message as _
from games.engine import VARIANTS, How

from .concessions import as_resignations
from .draft import Draft, DraftGame, Entry, MatchFileError, place
from .record import Act, GameRecord, MatchRecord, Step
from .setups import refuse_position_file, refuse_set_up, variant_named

MAX_TOKENS = 1_000_000

_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]{1,20}+)|\[((?:[^\]\\]++|\\.)*+)\])", re.DOTALL)
_START = re.compile(r"\(\s*;")
_CUBE_ACTS = {
    **dict.fromkeys(["double", "redouble", "beaver", "raccoon"], Act.DOUBLE),
    **dict.fromkeys(["take", "accept"], Act.TAKE),
    **dict.fromkeys(["drop", "pass", "reject", "decline"], Act.PASS),
}
_RESIGNATION = re.compile(r"resigns?[: ]?([123]|normal|single|gammon|backgammon)?")
_LEVELS = {"2": 2, "gammon": 2, "3": 3, "backgammon": 3}
_COLOURS = "WB"

Node = dict[str, list[str]]


def read_sgf(text: str) -> Draft:
    draft = Draft()
    # A resignation that is written as a move: who offered it, and how many cubes.
    offer: tuple[int, int] | None = None
    for starts_game, line, node in _nodes(text):
        if starts_game:
            _read_header(draft, node, line)
            offer = None
        game, where = draft.games[-1], place(len(draft.games), line)
        _read_set_up(draft, node, where)
        for seat, colour in enumerate(_COLOURS):
            if colour not in node:
                continue
            move = node[colour][0].strip().lower()
            if resignation := _RESIGNATION.fullmatch(move):
                offer = (seat, _LEVELS.get(resignation[1], 1))
            elif not offer or _CUBE_ACTS.get(move) not in (Act.TAKE, Act.PASS):
                draft.add(_entry(seat, move, line, where))
                offer = None
            elif _CUBE_ACTS[move] is Act.PASS:
                offer = None
        if game.result_line is None:
            game.winner = offer and 1 - offer[0]
        game.resigned = offer and offer[1]
        if dice := re.fullmatch(r"(\d)(\d)", _first(node, "DI")):
            unplayed = (int(dice[1]), int(dice[2]))
            draft.add(Entry(Act.ROLL, int(_first(node, "PL") == "B"), line, unplayed))
    for game in draft.games:
        # Dice are also noted just before the play that uses them.
        game.entries[:-1] = [entry for entry in game.entries[:-1] if entry.act is not Act.ROLL]
        if game.entries and game.entries[-1].act is Act.ROLL:
            game.entries[-1].act = Act.PLAY
    return draft


def _read_set_up(draft: Draft, node: Node, where: str) -> None:
    """Automatic doubles, which turn the cube before the first play, are all that a match has."""
    game = draft.games[-1]
    begun = any(entry.act is not Act.ROLL for entry in game.entries)
    cube = _first(node, "CV") or str(game.cube)
    turned = cube != str(game.cube)
    if node.keys() & {"AE", "AW", "AB"} and not begun and len(draft.games) == 1 and not game.points:
        refuse_position_file()
    if node.keys() & {"AE", "AW", "AB"} or _first(node, "CP") not in ("", "c"):
        refuse_set_up(where)
    if node.keys() & {"CV", "CP"} and (begun or (turned and draft.length)):
        refuse_set_up(where)
    if not re.fullmatch(r"[0-9]{1,6}", cube):
        raise MatchFileError(
            _("%(where)s: cannot read the cube “%(text)s”.", where=where, text=cube[:40])
        )
    game.cube = int(cube)


def _nodes(text: str) -> Iterator[tuple[bool, int, Node]]:
    """Each node of each game's main line, whether it is the game's first, and its line."""
    node: Node | None = None
    # The format lets any text stand before and after the games.
    at = start.start() if (start := _START.search(text)) else 0
    name, line, node_line = "", 1 + text.count("\n", 0, at), 1
    depth, first, main_line = 0, False, True
    last_mark = max(text.rfind("(;"), text.rfind("])"), text.rfind("]\n;"), at)
    for __ in range(MAX_TOKENS):
        if not depth and at > last_mark:
            return
        token = _TOKEN.match(text, at)
        if not token:
            raise MatchFileError(
                _("Line %(line)s: the SGF file is cut short or garbled.", line=line)
            )
        at, line = token.end(), line + token[0].count("\n")
        if token[2]:
            name = token[2]
        elif token[3] is not None:
            if node is not None and len(node.setdefault(name, [])) < 10:
                node[name].append(re.sub(r"\\(.)", r"\1", token[3][:500]))
        else:
            if node is not None:
                yield first, node_line, node
                node, first = None, False
            if token[1] == "(":
                first, main_line, depth = first or not depth, main_line or not depth, depth + 1
            elif token[1] == ")":
                main_line, depth = False, max(depth - 1, 0)
            elif main_line and depth:
                node, node_line = {}, line
    raise MatchFileError(_("The SGF file is too long to be one match."))


def _first(node: Node, name: str) -> str:
    return node.get(name, [""])[0]


def _read_header(draft: Draft, node: Node, line: int) -> None:
    rules = _first(node, "RU").split(":")
    if _first(node, "GM") != "6":
        raise MatchFileError(_("This SGF file is of another game than backgammon."))
    variant = variant_named(*rules)
    facts = {
        found[1]: int(found[2])
        for value in node.get("MI", [])
        if (found := re.fullmatch(r"(\w+):(\d{1,6})", value))
    }
    if not draft.games:
        draft.players = (_first(node, "PW"), _first(node, "PB"))
        draft.variant = variant
        draft.length = facts.get("length", 0)
        draft.cube = "NoCube" not in rules
        draft.crawford = "Crawford" in rules
        draft.jacoby = "Jacoby" in rules
        draft.beavers = "Beavers" in rules
        draft.event, draft.site = _first(node, "EV"), _first(node, "PC")
        draft.date = _first(node, "DT")
        draft.match_id = _first(node, "GN")
    game = draft.add_game(DraftGame(line, (facts.get("ws", 0), facts.get("bs", 0))))
    if result := re.match(r"([WB])\+(\d{1,6})?", _first(node, "RE")):
        game.winner, game.result_line = _COLOURS.index(result[1]), line
        game.points = int(result[2]) if result[2] else None


def _letters(seat: int) -> str:
    """The letter of each of a player's points, from off to the bar."""
    points = "abcdefghijklmnopqrstuvwx"
    return f"z{points[::-1] if seat else points}y"


def _entry(seat: int, value: str, line: int, where: str) -> Entry:
    if value in _CUBE_ACTS:
        return Entry(_CUBE_ACTS[value], seat, line)
    if not re.fullmatch(r"[0-9]{2}(?:[a-z]{2}){0,8}", value):
        raise MatchFileError(
            _("%(where)s: cannot read the play “%(text)s”.", where=where, text=value[:40])
        )
    points = [_letters(seat).index(letter) for letter in value[2:]]
    legs = list(zip(points[::2], points[1::2], strict=True))
    return Entry(Act.PLAY, seat, line, (int(value[0]), int(value[1])), legs)


def write_sgf(record: MatchRecord) -> str:
    return "".join(
        f"(;{_header(record, number, game)}{_moves(game)})\n"
        for number, game in enumerate(as_resignations(record))
    )


def _header(record: MatchRecord, number: int, game: GameRecord) -> str:
    rules = {
        "NoCube": not record.cube,
        "Crawford": bool(record.length),
        "CrawfordGame": game.crawford,
        "Jacoby": record.jacoby,
        "Beavers": record.beavers,
        VARIANTS[record.variant].sgf_name: True,
    }
    resigned = "R" * (game.how in (How.RESIGNED, How.CONCEDED))
    texts = {
        "PW": record.players[0],
        "PB": record.players[1],
        "DT": record.date,
        "EV": record.event,
        "PC": record.site,
        "GN": record.match_id,
        "CV": str(game.first_cube) * (game.first_cube > 1),
        "RU": ":".join(rule for rule, used in rules.items() if rule and used),
        "RE": "" if game.winner is None else f"{_COLOURS[game.winner]}+{game.value}{resigned}",
    }
    escaped = {name: re.sub(r"([\]\\])", r"\\\1", text) for name, text in texts.items() if text}
    return (
        "FF[4]GM[6]CA[UTF-8]AP[bgsite]"
        f"MI[length:{record.length}][game:{number}][ws:{game.score[0]}][bs:{game.score[1]}]"
        + "".join(f"{name}[{text}]" for name, text in escaped.items())
    )


def _moves(game: GameRecord) -> str:
    nodes = []
    for step, following in zip(game.steps, (*game.steps[1:], None), strict=False):
        nodes.append(_node(step))
        # SGF spells a beaver as a second double, which the doubler then takes.
        answered = following and following.act in (Act.RACCOON, Act.PASS)
        if step.act in (Act.BEAVER, Act.RACCOON) and not answered:
            nodes.append(f"{_COLOURS[1 - step.seat]}[take]")
    return "".join(f"\n;{node}" for node in nodes)


def _node(step: Step) -> str:
    colour = _COLOURS[step.seat]
    if not step.dice:
        return f"{colour}[{ {Act.TAKE: 'take', Act.PASS: 'drop'}.get(step.act, 'double') }]"
    dice = f"{step.dice[0]}{step.dice[1]}"
    if step.act is Act.ROLL:
        return f"PL[{colour}]DI[{dice}]"
    letters = _letters(step.seat)
    return (
        f"{colour}[{dice}{''.join(letters[move.start] + letters[move.end] for move in step.moves)}]"
    )
