import pytest

from games.engine import Cube, InvalidPosition, Position
from games.formats import Diagram, read_diagram

START = "XGID=-b----E-C---eE---c-e----B-"


def test_the_opening_position():
    diagram = Diagram(dice=(3, 1), length=7)
    assert diagram.xgid == f"{START}:0:0:1:31:0:0:0:7:10"
    assert diagram.gnu_id == "4HPwATDgc/ABMA:cInlAAAAAAAE"


def test_ids_agree_with_bgblitz(test_data):
    for line in (test_data / "position-ids.tsv").read_text().splitlines()[1:]:
        xgid, position_id, match_id = line.split()
        diagram = read_diagram(xgid)
        assert diagram == read_diagram(f"Position ID: {position_id} Match ID: {match_id}")
        assert (diagram.xgid, diagram.position.id) == (xgid, position_id)


@pytest.mark.parametrize("on_roll", [0, 1])
@pytest.mark.parametrize(
    "terms",
    [
        {"jacoby": True, "doubled": True},
        {"length": 5, "score": (4, 1), "crawford": True, "dice": (6, 6)},
        {"length": 25, "score": (3, 20), "cube": Cube(4, 0)},
    ],
)
def test_both_ids_read_back(on_roll, terms):
    diagram = Diagram(Position.from_id("dB7GGAJsZuJgAg"), on_roll, **terms)
    assert read_diagram(diagram.xgid) == read_diagram(diagram.gnu_id) == diagram


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("hello", "neither an XGID"),
        ("XGID=-b----O-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10", "fifteen checkers"),
        ("XGID=Ab----D-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10", "wrong player’s bar"),
        (f"{START}-:0:0:1:31:0:0:0:7:10".replace("=", "=-"), "neither an XGID"),
        (f"{START}:0:0:1:31:0:0:0:70000:10", "neither an XGID"),
        ("Position ID: 4HPwATDgc/ABMA Match ID: cAnqAAAAAA", "A match ID is 12"),
        ("4HPwATDgc/ABMA:cAnqAAAAAAAEE", "A match ID is 12"),
        ("4HPwATDgc/ABMA cAnqAAAA", "neither an XGID"),
        (f"{START}:0:0:1:30:0:0:0:7:10", "from 1 to 6"),
        (f"{START}:99:1:1:31:0:0:0:7:10", "cannot go past"),
        (f"{START}:0:0:1:31:7:0:0:7:10", "already over"),
    ],
)
def test_an_impossible_id_is_refused(text, error):
    with pytest.raises(InvalidPosition, match=error):
        read_diagram(text)


@pytest.mark.parametrize(
    "text",
    [
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n      Match ID   : cAnqAAAAAAAE\n"
        " +13-14-15-16-17-18------19-20-21-22-23-24-+     O: christopher1\n",
        "Position-ID: 4HPwATDgc/ABMA\xa0Match-ID: cAnqAAAAAAAE",
        "Position ID: 4HPwATDgc/ABMAMatch ID: cAnqAAAAAAAE",
        "Match ID: cAnqAAAAAAAE, Position ID: 4HPwATDgc/ABMA",
        "Stellungs-ID: 4HPwATDgc/ABMA  Partie-ID: cAnqAAAAAAAE",
        "GNUbg ID: 4HPwATDgc/ABMA:cAnqAAAAAAAE",
        "cAnqAAAAAAAE:4HPwATDgc/ABMA",
        f"Try this one: {START}:0:0:1:42:0:0:0:7:10\n\nX:Ann   O:Bob",
    ],
)
def test_an_id_is_read_as_programs_print_it(text):
    assert read_diagram(text) == Diagram(dice=(4, 2), length=7)


@pytest.mark.parametrize(
    ("text", "cube"),
    [
        (f"{START}:0:0:1:B:0:0:3:0:10", Cube(4, 0)),
        (f"{START}:1:-1:-1:R:0:0:3:0:10", Cube(16, 1)),
        ("4HPwATDgc/ABMA:QRkAAAAAAAAA", Cube(4, 0)),
        ("4HPwATDgc/ABMA:QhEAAAAAAAAA", Cube(8, 0)),
    ],
)
def test_a_beaver_settles_the_cube_and_says_so(text, cube):
    diagram = read_diagram(text)
    assert (diagram.cube, diagram.doubled, diagram.on_roll) == (cube, False, 1 - cube.owner)
    assert "beavered" in diagram.note


@pytest.mark.parametrize(
    "terms", ["1:0:1:00:3:9:1:0:10", "0:1:1:D:0:0:0:5:3", "0:0:1:31:0:0:0:5:0"]
)
def test_an_xgid_comes_back_as_it_was(terms):
    assert read_diagram(f"{START}:{terms}").xgid == f"{START}:{terms}"
