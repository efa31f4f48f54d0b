"""Whatever the bytes, a reader gives a match or a `MatchFileError`, within its limits."""

import random
import re
import struct
import tracemalloc
import zlib

import pytest

from games.engine import InvalidPosition
from games.engine.codec import decode, encode
from games.formats import (
    MAX_FILE_BYTES,
    Diagram,
    MatchFileError,
    MatchRecord,
    read_diagram,
    read_match,
    write_mat,
    write_sgf,
)
from tests.formats.matches import SHORT, read

XG_HEADER = b"RGMH".ljust(8232, b"\0")
BGF_HEADER = b'{"format":"BGF","version":"1.0"}\n'
WORDS = [
    *" \n\t;:()[]/*,\\\0?٣²İ",
    *("Takes", "Drops", "Doubles => 2", "Beavers", "Raccoons", "Wins 1 point", "Resigns", "Losses"),
    *("Game 1", "0", "25", "66:", "bar", "off", "(4)", "9" * 5000, "Illegal play (;;)", " " * 30),
    *(";W[double]", ";B[double]", ";W[take]", ";B[drop]", ";DI[77]", ";W[11zz]", ";B[21yy]"),
]


def mutated(text, rng):
    pieces = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.randrange(3)] = rng.choice(
            [[], [rng.choice(WORDS)], [rng.choice(pieces)], pieces[max(at - 9, 0) : at]]
        )
    return "".join(pieces)


def survives(data):
    """Whatever is accepted can be stored and written out."""
    try:
        record = read_match(data)
    except MatchFileError:
        return False
    assert decode(MatchRecord, encode(record)) == record
    assert read(write_mat(record)).score == read(write_sgf(record)).score == record.score
    return True


@pytest.mark.parametrize("write", [write_mat, write_sgf])
def test_mutated_text(write):
    rng, text = random.Random(0), write(read(SHORT))
    outcomes = {survives(mutated(text, rng).encode()) for _ in range(1000)}
    assert outcomes == {True, False}


@pytest.mark.parametrize(("name", "start"), [("gvserver-02.xg", None), ("gvserver-08.bgf", b"\n")])
def test_mutated_binary_files(test_data, name, start):
    data = (test_data / "matches" / name).read_bytes()
    at = data.index(start) + 1 if start else 8232 + struct.unpack_from("<I", data, 20)[0]
    payload = zlib.decompressobj(47).decompress(data[at:])
    rng, outcomes = random.Random(0), set()
    for changes in (1, 10, 100, 1000) * 3:
        changed = bytearray(payload)
        for _ in range(changes):
            changed[rng.randrange(len(changed))] = rng.randrange(256)
        outcomes.add(survives(data[:at] + zlib.compress(changed, 1)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("form", ["xgid", "gnu_id"])
def test_mutated_position_ids(form):
    original, rng, outcomes = Diagram(length=7), random.Random(0), set()
    text = getattr(original, form)
    assert read_diagram(text) == original
    for _ in range(500):
        at = rng.randrange(len(text))
        try:
            diagram = read_diagram(text[:at] + rng.choice("0179-:/AaPpDz٣") + text[at + 1 :])
        except InvalidPosition:
            outcomes.add("refused")
        else:
            outcomes.add("the same" if diagram == original else "another")
            assert read_diagram(diagram.gnu_id).position == diagram.position
    assert outcomes == {"refused", "the same", "another"}


@pytest.mark.parametrize("header", [XG_HEADER, BGF_HEADER])
def test_a_compression_bomb_is_refused_without_unpacking_it(header):
    packer = zlib.compressobj(1)
    bomb = header + b"".join(packer.compress(bytes(2**20)) for _ in range(200)) + packer.flush()
    tracemalloc.start()
    with pytest.raises(MatchFileError, match="unpacks to more than"):
        read_match(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 2**20


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "not a match file"),
        (b"x" * (MAX_FILE_BYTES + 1), "up to 8 MB"),
        (b"x\n" * 200_000, "up to 100,000 lines"),
        (b"0 point match\n" + b"Game 1\na:0 b:0\n" * 1001, "up to 1,000 games"),
        (b"0 point match\nGame 1\na:0 b:0\n" + b"11: 11:\n" * 10_001, "up to 20,000 turns"),
        (b"0 point match\nGame 1\n" + b": 1 " * 1000, "too long"),
        (b"999 point match\nGame 1\na:0 b:0", "cannot be 999 points long"),
        (b"(;GM[1]SZ[19];B[dd])", "another game"),
        (b"(;GM[6];W[31hefe", "cut short"),
        (b"(;GM[6];AE[a:y]AW[a])", "one set-up position"),
        (b"RGMH", "damaged or cut short"),
        (XG_HEADER + zlib.compress(zlib.compress(bytes(2**22))), "holds no game"),
        (BGF_HEADER + b":)\n\0" + b"\xf8" * 100_000, "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, error):
    with pytest.raises(MatchFileError, match=error):
        read_match(data)
