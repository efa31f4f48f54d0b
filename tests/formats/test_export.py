"""What we write, read back by ourselves and by GNU Backgammon."""

from dataclasses import replace

import pytest

from games.engine import Ending, How, Rules
from games.formats import Act, read_match, write_mat
from tests.formats.gnubg import WRITERS, gnubg_reads
from tests.formats.matches import SHORT, random_match, read


@pytest.fixture(scope="module")
def played():
    return [
        *(random_match(seed) for seed in range(38)),
        *(random_match(seed, Rules(0, jacoby=True, beavers=True)) for seed in range(3)),
        random_match(0, Rules(3, cube=False)),
        *(
            random_match(seed, Rules((3, 7, 25, 11)[seed]), ending=ending, after=after)
            for seed, after in enumerate((0, 4, 5, 40))
            for ending in (Ending.RESIGNED, Ending.TIMEOUT)
        ),
    ]


def test_the_fifty_matches_have_every_kind_of_ending(played):
    games = [game for __, record in played for game in record.games]
    assert len(played) == 50
    assert {game.how for game in games} == set(How)
    assert {step.act for game in games for step in game.steps} == set(Act) - {Act.RACCOON}
    assert any(game.how is How.PLAYED and game.value == 2 * game.cube.value for game in games)
    assert {state.ending for state, __ in played} == {
        Ending.PLAYED,
        Ending.RESIGNED,
        Ending.TIMEOUT,
    }


@pytest.mark.parametrize("suffix", WRITERS)
def test_gnu_backgammon_reads_fifty_matches_with_no_warning_and_the_same_score(
    played, suffix, tmp_path
):
    readings = gnubg_reads([record for __, record in played], suffix, tmp_path)
    for number, ((state, record), (score, remarks)) in enumerate(
        zip(played, readings, strict=True)
    ):
        assert remarks == []
        saved = read_match((tmp_path / f"saved-{number}.sgf").read_bytes())
        for ours, theirs in zip(record.games, saved.games, strict=True):
            made = tuple(step for step in ours.steps if step.act is not Act.ROLL)
            assert (theirs.steps[: len(made)], theirs.winner) == (made, ours.winner)
            assert len(theirs.steps) <= len(ours.steps)
        assert tuple(min(points, record.length or points) for points in score) == state.score


def test_a_player_who_runs_out_of_time_on_the_winning_roll_still_loses(played, tmp_path):
    state, record = next(
        (state, record)
        for state, record in played
        if record.length == 1 and record.games[0].how is How.PLAYED
    )
    [game] = record.games
    steps = (*game.steps[:-1], replace(game.steps[-1], act=Act.ROLL, moves=(), result=None))
    late = replace(game, steps=steps, winner=1 - game.winner, value=1, how=How.CONCEDED)
    [(score, remarks)] = gnubg_reads([replace(record, games=(late,))], "mat", tmp_path)
    assert (score, remarks) == (state.score[::-1], [])


@pytest.mark.parametrize("suffix", WRITERS)
def test_gnu_backgammon_counts_beavers_and_raccoons_however_they_end(suffix, tmp_path):
    head = "0 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5  Doubles => 2\n2) Beavers => 4 "
    right = "\n" + " " * 30
    following = "\nGame 2\nAnn : {}  Bob : {}\n1) 42: 8/4 6/4  31: 8/5 6/5\n Wins 1 point"
    endings = {
        f"Raccoons => 8{right}42: 8/4 6/4\n Wins 16 points": (16, 0),
        f"Raccoons => 8\n3) Drops{right}Wins 4 points": (0, 4),
        "Raccoons => 8\n Wins 16 points": (16, 0),
        "Drops\n Wins 2 points": (2, 0),
    }
    records = [read(head + text + following.format(*score)) for text, score in endings.items()]
    readings = gnubg_reads(records, suffix, tmp_path)
    for number, (record, reading) in enumerate(zip(records, readings, strict=True)):
        assert (reading, record.warnings) == ((record.score, []), ())
        for saved in WRITERS:
            assert (
                read_match((tmp_path / f"saved-{number}.{saved}").read_bytes()).games
                == record.games
            )


@pytest.mark.parametrize("write", WRITERS.values())
def test_export_then_import_gives_the_same_match(played, write):
    for state, record in played:
        again = read(write(record))
        assert (again, again.warnings) == (record, ())
        assert (again.score, again.winner) == (state.score, state.winner)


def test_the_layout_is_gnu_backgammons():
    written = write_mat(read(SHORT))
    lines = [line.rstrip() for line in written.splitlines()]
    assert lines[lines.index(" 3 point match") :] == SHORT.splitlines()[3:]


@pytest.mark.parametrize("write", WRITERS.values())
@pytest.mark.parametrize("name", ["a]b\\", "Zoë (2)", "; Game 1", "#1", "12", "Takes"])
def test_awkward_names_survive(write, name):
    record = replace(read(SHORT), players=(name, name + "x"))
    assert read_match(write(record).encode()) == record


def test_a_name_cannot_break_the_layout():
    record = replace(read(SHORT), players=("a : 7", ""), event='x"]\n 9 point match')
    again = read(write_mat(record))
    assert (again.players, again.length, again.score) == (("a 7", "?"), 3, (3, 0))
