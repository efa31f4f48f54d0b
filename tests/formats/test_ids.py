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
        (f"{START}:0:0:1:30:0:0:0:7:10", "from 1 to 6"),
        (f"{START}:99:1:1:31:0:0:0:7:10", "cannot go past"),
        (f"{START}:0:0:1:31:7:0:0:7:10", "already over"),
    ],
)
def test_an_impossible_id_is_refused(text, error):
    with pytest.raises(InvalidPosition, match=error):
        read_diagram(text)
