import csv
import subprocess
import sys

import pytest

from games.engine import (
    AmbiguousPlay,
    IllegalPlay,
    InvalidPosition,
    Position,
    RuleError,
    UnreadablePlay,
    find_play,
    legal_plays,
    play_graph,
)
from tests.engine.building import position
from tests.support.site import ROOT

START = Position.initial()


def plays(board, dice):
    return sorted(str(play) for play in legal_plays(board, dice))


@pytest.fixture(scope="module")
def reference(test_data):
    with (test_data / "legal-plays.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 2000
    return [
        (
            Position.from_id(row["position"]),
            tuple(map(int, row["dice"])),
            (row["results"] or "").split(),
        )
        for row in rows
    ]


def test_legal_plays_are_exactly_those_of_the_reference(reference):
    for board, dice, results in reference:
        assert sorted(play.result.id for play in legal_plays(board, dice)) == sorted(results)


def test_every_play_reads_back_as_itself(reference):
    for board, dice, __ in reference[::8]:
        for play in legal_plays(board, dice)[:40]:
            steps = " ".join(f"{move.start}/{move.end}" for move in reversed(play.moves))
            # The very same moves, since stored states hold them and logs are replayed.
            assert find_play(board, dice, str(play)) == play
            assert find_play(board, dice, steps) == play


def test_the_graph_leads_to_every_legal_result_and_no_other(reference):
    for board, dice, results in reference[::8]:
        graph = play_graph(board, dice)
        reached, frontier = set(), {(0, board)}
        while frontier:
            node, at = frontier.pop()
            if node and not graph[node]:
                reached.add(at.id)
            for start, end, __, hit, following in graph[node]:
                mine, theirs = list(at.mine), list(at.theirs)
                mine[start] -= 1
                mine[end] += 1
                theirs[25 - end] -= hit
                theirs[25] += hit
                frontier.add((following, Position(tuple(mine), tuple(theirs))))
        assert reached == set(results)


def test_the_engine_works_without_django():
    program = (
        "import sys; from games.engine import Position, legal_plays\n"
        "assert '24/13' in map(str, legal_plays(Position.from_id('4HPwATDgc/ABMA'), (6, 5)))\n"
        "assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_the_starting_position():
    assert (START.id, START.pips) == ("4HPwATDgc/ABMA", (167, 167))


def test_larger_die_must_be_played_when_only_one_fits():
    assert plays(position({13: 1, 1: 14}, {23: 2}), (6, 5)) == ["13/7"]


def test_both_dice_must_be_played_when_one_order_allows():
    assert plays(position({24: 1, 8: 1, 1: 13}, {7: 2, 11: 2}), (6, 4)) == ["24/20 8/2"]


def test_bearing_off_is_not_forced():
    assert plays(position({5: 1, 2: 1}), (4, 2)) == ["5/1 2/off", "5/off"]


def test_nothing_comes_off_until_every_checker_is_home():
    board = position({8: 1, 3: 1})
    assert plays(board, (6, 3)) == ["8/2 3/off", "8/off"]
    assert [edge[:2] for edge in play_graph(board, (6, 3))[0]] == [[8, 2], [8, 5]]


def test_a_closed_board_leaves_no_play():
    assert plays(position({25: 1, 6: 5}, dict.fromkeys(range(1, 7), 2)), (6, 1)) == []


def test_doubles_play_four_times():
    assert "24/18(2) 13/7(2)" in plays(START, (6, 6))


def test_the_last_checker_comes_off_with_one_die():
    graph = play_graph(position({5: 1}), (6, 1))
    assert any(edge[:2] == [5, 0] and not graph[edge[4]] for edge in graph[0])


@pytest.mark.parametrize(
    "text", ["24/13", "24/18 18/13", "18/13 24/18", "24/18/13", " 24-18,18-13 ", "24/18*18/13"]
)
def test_any_spelling_of_a_legal_result_is_accepted(text):
    assert str(find_play(START, (5, 6), text)) == "24/13"


def test_a_checker_hits_on_the_way_only_when_told_to_or_forced_to():
    one_blot = position({24: 1}, {7: 1})
    assert str(find_play(one_blot, (6, 5), "24/13")) == "24/13"
    assert str(find_play(one_blot, (6, 5), "24/18/13")) == "24/18*/13"
    assert str(find_play(position({24: 1}, {7: 1, 6: 2}), (6, 5), "24/13")) == "24/18*/13"
    with pytest.raises(AmbiguousPlay, match=r"24/18\*/13, 24/19\*/13"):
        find_play(position({24: 1}, {7: 1, 6: 1}), (6, 5), "24/13")


@pytest.mark.parametrize(
    ("board", "dice", "text", "reason"),
    [
        (position({25: 1, 13: 2}), (6, 5), "13/7 13/8", "enter from the bar first"),
        (position({25: 2, 13: 2}), (6, 5), "bar/19 19/14", "enter from the bar first"),
        (START, (6, 5), "24/19 24/18", "19-point is blocked"),
        (START, (6, 5), "12/6 13/8", "no checker on your 12-point"),
        (START, (6, 5), "24/18", "both dice"),
        (START, (6, 5), "", "must make one"),
        (START, (6, 6), "24/18(2)", "4 moves"),
        (START, (6, 5), "6/off 13/8", "home before bearing off"),
        (START, (6, 5), "13/9 13/10", "does not fit a roll of 6-5"),
        (START, (6, 5), "8/14", "from higher points to lower"),
        (position({13: 1, 1: 14}, {23: 2}), (6, 5), "13/8", "the larger"),
        (position({24: 1, 13: 2}, {7: 2, 6: 2}), (6, 5), "24/13", "way is blocked"),
        (position({6: 3, 2: 2}), (5, 4), "2/off 6/2", "only from your highest point"),
    ],
)
def test_an_illegal_play_names_the_rule(board, dice, text, reason):
    with pytest.raises(IllegalPlay, match=reason):
        find_play(board, dice, text)


@pytest.mark.parametrize("text", ["hello", "24", "24/", "26/20", "24/18(9)", "124/18", "٢٤/١٨"])
def test_text_that_is_no_play_is_unreadable(text):
    with pytest.raises(UnreadablePlay):
        find_play(START, (6, 5), text)


@pytest.mark.parametrize(
    "text", ["", "4HPwATDgc/ABM", "//////////////", "4HPwATDgc/AB!A", "//8AAAAAAAAAAA"]
)
def test_an_impossible_position_id_is_refused(text):
    with pytest.raises(InvalidPosition):
        Position.from_id(text)


def test_two_players_cannot_share_a_point():
    with pytest.raises(InvalidPosition, match="point 5"):
        position({5: 1}, {20: 1})


@pytest.mark.parametrize("dice", [(0, 1), (7, 1), (3,)])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(RuleError, match="two dice"):
        legal_plays(START, dice)
