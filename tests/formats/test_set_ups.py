"""Variants, which must never pass for the standard game, and positions, which are no match."""

import struct
import zlib

import pytest

from games.engine import VARIANTS, Cube, Rules
from games.formats import Diagram, MatchFileError, binary, read_match
from tests.formats.gnubg import WRITERS, gnubg_reads
from tests.formats.matches import SHORT, random_match, read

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
        xg(roll(NACK, played=True), result(1), variant=1),
        xg(roll(NACK, played=True), result(1)),
    ],
    ids=range(7),
)
def test_nackgammon_is_known_by_its_name_or_by_its_checkers(data):
    record = read_match(data)
    assert record.variant == "nackgammon"
    assert {game.steps[0].position for game in record.games} == {VARIANTS["nackgammon"].opening}


def test_dailygammon_sets_nackgammon_out_with_an_illegal_play(test_data):
    record = read_match((test_data / "cases" / "nackgammon-dailygammon.mat").read_bytes())
    [game] = record.games
    assert (record.variant, record.score, record.warnings) == ("nackgammon", (1, 0), ())
    assert [(step.seat, step.dice) for step in game.steps] == [
        (0, (3, 1)),
        (1, (4, 2)),
        (0, (5, 2)),
    ]


@pytest.mark.parametrize(
    ("points", "variant"), [(START, "standard"), (NACK, "nackgammon")], ids=["standard", "nack"]
)
def test_a_bgf_file_gives_its_variant_by_its_checkers(monkeypatch, points, variant):
    move = {"player": -1, "red": 3, "green": 1, "from": [8, 6], "to": [5, 5]}
    game = {"scoreGreen": 0, "scoreRed": 0, "initial": {"points": points[24:0:-1]}, "moves": [move]}
    saved = {"nameGreen": "Ann", "nameRed": "Bob", "matchlen": 1, "finalGreen": 1, "finalRed": 0}
    monkeypatch.setattr(binary, "decode_smile", lambda payload: {**saved, "games": [game]})
    assert read_match(b'{"format":"BGF"}\n:)\n').variant == variant


@pytest.mark.parametrize("suffix", WRITERS)
def test_gnu_backgammon_reads_our_nackgammon_and_we_read_its(suffix, tmp_path):
    records = [random_match(seed, Rules(3, variant="nackgammon"))[1] for seed in range(3)]
    for number, (score, remarks) in enumerate(gnubg_reads(records, suffix, tmp_path)):
        record = records[number]
        assert (tuple(min(points, 3) for points in score), remarks) == (record.score, [])
        assert read(WRITERS[suffix](record)) == record
        for saved in WRITERS:
            theirs = read_match((tmp_path / f"saved-{number}.{saved}").read_bytes())
            assert (theirs.variant, theirs.score) == ("nackgammon", record.score)
            assert theirs.games[0].steps[:4] == record.games[0].steps[:4]


@pytest.mark.parametrize(
    "data",
    [
        b'; [Variation "HyperGammon (3)"]\n' + SHORT.encode(),
        b"(;GM[6]RU[Crawford:Hypergammon3];W[31hefe])",
        xg(roll(START, played=True), result(1), variant=2),
    ],
    ids=range(3),
)
def test_a_variant_that_the_site_does_not_play_is_refused_by_name(data):
    with pytest.raises(MatchFileError, match=r"(?i)This is hypergammon"):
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
        xg(roll(START, played=True), result(1), variant=1),
        b"(;GM[6]MI[length:3]CV[2]RE[W+2];W[31hefe])",
        b"(;GM[6]RE[W+2];W[31hefe];CV[2])",
    ],
    ids=range(6),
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
