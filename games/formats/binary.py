"""eXtreme Gammon's `.xg` and BGBlitz's `.bgf`, through gammonview.

That library unpacks without a limit, so we unpack first, and hand it only what fits.
"""

import datetime
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gvformat.bgf import decode_smile
from gvformat.xg import read_xg as xg_records

from common.messages import message as _
from games.engine import Position

from .draft import MAX_UNPACKED_BYTES, Draft, DraftGame, Entry, MatchFileError
from .record import Act
from .setups import refuse_position_file, variant_named

_XG_HEADER = 8232
_XG_RECORD = 2560
_XG_UNLIMITED = 99999
_XG_REPLIES = {0: Act.PASS, 1: Act.TAKE, 2: Act.BEAVER}
_XG_VARIANTS = {1: "Nackgammon", 2: "hypergammon", 3: "longgammon"}

# A decoded byte of a .bgf file can take forty in memory.
_BGF_UNPACKED = 8 * 2**20
# A die of 7 marks a record that is not a play, and the other die then says what it is.
_BGF_NO_DICE = 7
_BGF_DANCE = 5
_BGF_CUBE_ACTS = {1: Act.DOUBLE, 2: Act.TAKE, 3: Act.PASS}


@contextmanager
def _reading(program: str) -> Iterator[None]:
    try:
        yield
    except MatchFileError:
        raise
    except Exception as error:  # The library raises whatever the bytes happen to cause.
        raise MatchFileError(
            _("This %(program)s file is damaged or cut short.", program=program)
        ) from error


def _unpack(data: bytes, limit: int) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    unpacked = stream.decompress(data, limit + 1)
    if len(unpacked) > limit:
        raise MatchFileError(
            _("The file unpacks to more than %(megabytes)s MB.", megabytes=limit // 2**20)
        )
    if not stream.eof:
        raise EOFError
    return unpacked


def read_xg(data: bytes) -> Draft:
    draft = Draft()
    with _reading("eXtreme Gammon"):
        (thumbnail,) = struct.unpack_from("<I", data, 20)
        records = _unpack(data[_XG_HEADER + thumbnail :], MAX_UNPACKED_BYTES)
        header = data[:4].ljust(_XG_HEADER, b"\0")
        for start in range(0, len(records), _XG_RECORD):
            raw = records[start : start + _XG_RECORD]
            for kind, record in xg_records(header + zlib.compress(raw, 0)):
                _read_xg_record(draft, kind, record, raw)
    if _is_one_decision(draft):
        refuse_position_file()
    return draft


def _is_one_decision(draft: Draft) -> bool:
    """An `.xgp` file is laid out as a match, of one game with one turn and no result."""
    rolls = [entry for game in draft.games for entry in game.entries if entry.dice]
    return len(draft.games) == 1 and draft.games[0].winner is None and len(rolls) < 2


def _xg_number(raw: bytes, offset: int) -> int:
    """A field that the library leaves out."""
    return int.from_bytes(raw[offset : offset + 4], "little", signed=True)


def _read_xg_record(draft: Draft, kind: str, record: dict[str, Any], raw: bytes) -> None:
    match kind:
        case "header_match":
            draft.variant = variant_named(_XG_VARIANTS.get(_xg_number(raw, 96), ""))
            draft.players = (record["player1"], record["player2"])
            draft.length = record["match_length"] % _XG_UNLIMITED
            draft.crawford, draft.jacoby = record["crawford"], record["jacoby"]
            draft.beavers = record["beaver"]
            draft.event, draft.site = record["event"], record["location"]
            if 20_000 < record["date"] < 100_000:
                day = datetime.date(1899, 12, 30) + datetime.timedelta(record["date"])
                draft.date = day.isoformat()
        case "header_game":
            game = draft.add_game(DraftGame(score=(record["score1"], record["score2"])))
            if not draft.length and 0 < (automatic_doubles := _xg_number(raw, 64)) < 8:
                game.cube = 2**automatic_doubles
        case "cube" if record["doubled"] == 1:
            seat = int(record["actif"] != 1)
            draft.add(Entry(Act.DOUBLE, seat))
            if record["take"] in _XG_REPLIES:
                draft.add(Entry(_XG_REPLIES[record["take"]], 1 - seat))
            if record["take"] == 2:
                _read_xg_beaver(draft, seat, _xg_number(raw, 24), _xg_number(raw, 28))
        case "move" if any(record["dice"]):
            opens = not any(entry.dice for entry in draft.games[-1].entries)
            stated = _position(record["pos_before"]) if opens else None
            result = _position(record["pos_after"]) if any(record["pos_after"]) else None
            dice = (record["dice"][0], record["dice"][1])
            seat = int(record["actifp"] != 1)
            draft.add(Entry(Act.PLAY, seat, dice=dice, result=result, stated=stated))
        case "footer_game" if record["winner"]:
            draft.games[-1].winner = int(record["winner"] != 1)
            draft.games[-1].points = record["points"]


def _read_xg_beaver(draft: Draft, doubler: int, answer: int, raccoon_taken: int) -> None:
    if answer == 2:
        draft.add(Entry(Act.RACCOON, doubler))
        if raccoon_taken == 0:
            draft.add(Entry(Act.PASS, 1 - doubler))
    elif answer == 0:
        draft.add(Entry(Act.PASS, doubler))


def _position(counts: list[int]) -> Position:
    mine = [max(count, 0) for count in counts[1:]]
    theirs = [max(-count, 0) for count in reversed(counts[:25])]
    return Position((15 - sum(mine), *mine), (15 - sum(theirs), *theirs))


def read_bgf(data: bytes) -> Draft:
    with _reading("BGBlitz"):
        payload = data.partition(b"\n")[2]
        if not payload.startswith(b":)\n"):
            payload = _unpack(payload, _BGF_UNPACKED)
        elif len(payload) > _BGF_UNPACKED:
            raise MatchFileError(
                _("A .bgf file may hold up to %(megabytes)s MB.", megabytes=_BGF_UNPACKED // 2**20)
            )
        saved = decode_smile(payload)
        draft = Draft(
            players=(str(saved["nameGreen"] or ""), str(saved["nameRed"] or "")),
            length=max(int(saved["matchlen"]), 0),
            cube=bool(saved.get("useCube", True)),
            crawford=bool(saved.get("useCrawford", True)),
            jacoby=bool(saved.get("useJacoby")),
            beavers=bool(saved.get("useBeaver")),
            event=str(saved.get("event") or ""),
            site=str(saved.get("site") or ""),
            date=str(saved.get("date") or ""),
        )
        scores = [(int(game["scoreGreen"]), int(game["scoreRed"])) for game in saved["games"]]
        scores.append((int(saved["finalGreen"]), int(saved["finalRed"])))
        for game, before, after in zip(saved["games"], scores, scores[1:], strict=False):
            _read_bgf_game(draft, game, before, after)
    return draft


def _read_bgf_game(
    draft: Draft, saved: dict[str, Any], before: tuple[int, int], after: tuple[int, int]
) -> None:
    game = draft.add_game(DraftGame(score=before))
    initial = saved.get("initial") or {}
    if "points" in initial:
        game.opening = _position([0, *reversed(initial["points"][:24]), 0])
    if not draft.length:
        game.cube = int(initial.get("cube") or 1)
    if after != before:
        game.winner = int(after[1] > before[1])
        game.points = int(saved.get("wonPoints") or 0) or after[game.winner] - before[game.winner]
    for move in saved["moves"]:
        if "from" not in move:
            continue
        seat = int(move["player"] == 1)
        if move["green"] != _BGF_NO_DICE:
            pairs = zip(move["from"], move["to"], strict=True)
            legs = [(int(start), max(int(end), 0)) for start, end in pairs if start != -1]
            if len(legs) > 8 or not all(0 <= point <= 25 for leg in legs for point in leg):
                raise ValueError("No such play.")
            draft.add(Entry(Act.PLAY, seat, dice=(int(move["red"]), int(move["green"])), legs=legs))
        elif move["red"] == _BGF_DANCE:
            draft.add(Entry(Act.PLAY, seat, dice=(int(move["from"][0]), int(move["to"][0]))))
        elif move["red"] in _BGF_CUBE_ACTS:
            draft.add(Entry(_BGF_CUBE_ACTS[move["red"]], seat))
