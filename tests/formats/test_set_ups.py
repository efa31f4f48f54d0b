"""Variants and single positions, which must never pass for a match."""

import struct
import zlib

import pytest

from games.engine import Cube
from games.formats import Diagram, MatchFileError, read_match
from tests.formats.matches import SHORT

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
NACK = [0, -2, -2, 0, 0, 0, 4, 0, 3, 0, 0, 0, -4, 4, 0, 0, 0, -3, 0, -4, 0, 0, 0, 2, 2, 0]
RACE = [0, 5, 5, 5, *[0] * 18, -5, -5, -5, 0]


def xg(*records, length=5, variant=0):
    """An eXtreme Gammon file of one game. A record is its kind and its fields by offset."""
    header = (0, {92: ("2i", length, variant)})
    packed = bytearray()
    for kind, fields in (header, (1, {}), *records):
        record = bytearray(2560)
        record[8] = kind
        for offset, (layout, *values) in fields.items():
            struct.pack_into(f"<{layout}", record, offset, *values)
        packed += record
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(packed)


def roll(board, *, played=False):
    after = [count + {8: -1, 6: -1, 5: 2}.get(point, 0) for point, count in enumerate(board)]
    fields = {9: ("26b", *board), 64: ("i", 1), 100: ("2i", 3, 1)}
    return 3, fields | ({35: ("26b", *after)} if played else {})


def result(points):
    return 4, {24: ("2i", 1, points)}


def snowie(board):
    return SHORT.replace(
        "8/5 6/5", f"Illegal play (3;0;1;0;1;A;B;0;0;0;1;0;{';'.join(map(str, board))};3;1;)"
    ).encode()


def set_pos(board):
    return SHORT.replace("  1) 31:", f"; Set Pos={board}/0\n  1) 31:").encode()


@pytest.mark.parametrize(
    "data",
    [
        b'; [Variation "NackGammon"]\n' + SHORT.encode(),
        SHORT.replace("point match", "point nackgammon match").encode(),
        snowie(NACK),
        set_pos("-bb---D-C---dD---c-d---BB-"),
        b"(;GM[6]RU[Crawford:Nackgammon];W[31hefe])",
        xg(roll(START, played=True), result(1), variant=1),
        xg(roll(NACK, played=True), result(1)),
    ],
    ids=range(7),
)
def test_nackgammon_is_refused_by_name(data):
    with pytest.raises(MatchFileError, match="This is Nackgammon"):
        read_match(data)


@pytest.mark.parametrize(
    "data",
    [
        xg((2, {12: ("3i", 1, -1, -1)})),
        xg((2, {12: ("3i", 1, 1, 1)})),
        xg(roll(START, played=True)),
        xg(roll(RACE)),
        b"(;GM[6]MI[length:3];PL[B]AE[a:y]AW[f]AB[s];CV[1];CP[c];PL[B]DI[65])",
        f"{Diagram().xgid}\n\nX:Ann O:Bob".encode(),
        b" GNU Backgammon  Position ID: 4HPwATDgc/ABMA",
    ],
    ids=range(7),
)
def test_a_position_file_is_not_a_match(data):
    with pytest.raises(MatchFileError, match="one set-up position, not a match"):
        read_match(data)


@pytest.mark.parametrize(
    "data",
    [
        snowie(RACE),
        set_pos("-EEE------------------eee-"),
        xg(roll(RACE), result(1)),
        b"(;GM[6]MI[length:3]CV[2]RE[W+2];W[31hefe])",
        b"(;GM[6]RE[W+2];W[31hefe];CV[2])",
    ],
    ids=range(5),
)
def test_a_game_from_a_set_up_position_is_refused(data):
    with pytest.raises(MatchFileError, match="set up by hand"):
        read_match(data)


def test_a_file_in_which_nothing_happens_is_refused():
    with pytest.raises(MatchFileError, match="no play and no result"):
        read_match(b"3 point match\nGame 1\nAnn : 0  Bob : 0\n1) 65: ")


def test_an_xg_file_may_hold_a_raccoon():
    raccoon = (2, {12: ("5i", -1, 1, 2, 2, 1)})
    record = read_match(xg(roll(START, played=True), raccoon, result(8), length=99999))
    assert (record.games[0].cube, record.score, record.warnings) == (Cube(8, 0), (8, 0), ())
