"""A match is known by its moves."""

import random
from dataclasses import replace

import pytest

from analysis import services as analysis
from analysis.models import Report
from games import services as games
from games.engine import CommittedDice, Kind, Rules
from games.exports import match_file
from games.formats import read_match, write_mat, write_sgf
from games.formats.reader_process import ParsedMatch
from games.imports import services
from games.imports.models import MoveIndex
from games.models import Match
from games.transcripts import record_of_match
from ratings.services import pull_results
from tests.formats.gnubg import WRITERS, gnubg_reads
from tests.formats.matches import SHORT, random_action, random_match
from tests.imports.files import imported
from tests.support.playing import reloaded, start_match, take_turn


def stored(owner, text):
    outcome = services.store(owner, ParsedMatch.of(read_match(text.encode())))
    return outcome.status, outcome.match


@pytest.fixture(scope="module")
def whole():
    return random_match(0, Rules(5))[1]


def cut(record, games=1, steps=15):
    last = record.games[games - 1]
    last = replace(last, steps=last.steps[:steps], winner=None, value=0)
    return replace(record, games=(*record.games[: games - 1], last))


def from_the_other_side(record, players):
    games = [
        replace(
            game,
            score=game.score[::-1],
            winner=1 - game.winner,
            steps=[replace(step, seat=1 - step.seat) for step in game.steps],
        )
        for game in record.games
    ]
    return replace(record, games=games, players=players)


def played_at_random(ann, bob, seed):
    """Conceded after a number of actions, unless it has ended by then."""
    rng = random.Random(seed)
    rules = Rules(0, jacoby=True, beavers=True) if seed == 3 else Rules(rng.choice([1, 3, 7, 13]))
    match = start_match(ann, bob, rules)
    for _ in range((0, 3, 30, 100, 200, 200)[seed]):
        if not match.is_over:
            action = random_action(match.state, match.state.to_act, rng)
            games.act(
                match.id,
                match.to_act,
                action.kind,
                match.state.decision,
                play=action.play,
                level=action.level,
            )
            match = reloaded(match)
    if not match.is_over:
        games.act(match.id, rng.choice([ann, bob]), Kind.RESIGN)
    return reloaded(match)


def plays(record):
    return [[step for step in game.steps if step.result or not step.dice] for game in record.games]


def test_a_match_played_here_comes_back_from_gnu_backgammon_as_itself(
    ann, bob, tmp_path, monkeypatch
):
    matches = []
    for seed in range(6):
        dice = CommittedDice(str(seed).encode())
        monkeypatch.setattr("games.services.writing.dice_of", lambda match, dice=dice: dice)
        matches.append(played_at_random(ann, bob, seed))
    records = [record_of_match(match) for match in matches]
    for suffix in WRITERS:
        readings = gnubg_reads(records, suffix, tmp_path)
        for number, (match, (score, remarks)) in enumerate(zip(matches, readings, strict=True)):
            assert ([min(points, match.length or points) for points in score], remarks) == (
                match.score,
                [],
            )
            for saved in WRITERS:
                text = (tmp_path / f"saved-{number}.{saved}").read_text()
                again = read_match(text.encode())
                assert (list(again.score), again.warnings) == (match.score, ())
                for ours, theirs in zip(plays(records[number]), plays(again), strict=True):
                    # GNU Backgammon makes the forced play of a roll that ended the game.
                    assert ours in (theirs, theirs[:-1])
                assert stored(ann, text) == ("duplicate", match)


def test_a_match_played_here_is_known_while_it_runs_and_never_replaced(ann, bob):
    match = start_match(ann, bob, Rules(3))
    texts = []
    for turns in (3, 25):
        for _ in range(turns):
            match = take_turn(match)
        texts.append(match_file(match, "mat")[1])
        assert [stored(ann, text) for text in texts] == [("duplicate", match)] * len(texts)
    assert Match.objects.get().source == "online"


def test_the_longer_copy_replaces_the_shorter_at_its_address(ann, whole):
    match = imported(ann, write_mat(cut(whole)))
    services.set_private(ann, match, False)
    pull_results()
    for longer in (cut(whole, steps=16), cut(whole, games=2, steps=3), whole):
        analysis.queue_finished_matches()
        assert stored(ann, write_sgf(replace(longer, date=""))) == ("replaced", match)
        assert not Report.objects.exists()
    assert stored(ann, write_mat(cut(whole))) == ("duplicate", match)
    match = Match.objects.get()
    assert (match.private, record_of_match(match)) == (False, whole)
    assert (match.score, match.games.count()) == (list(whole.score), len(whole.games))
    assert match.result.winner == match.players[whole.winner]


def test_names_and_sides_do_not_hide_a_copy_and_the_owner_keeps_their_seat(ann, whole):
    match = imported(ann, write_mat(cut(whole)))
    other = from_the_other_side(whole, ("Robert", "Annie"))
    assert stored(ann, write_mat(other)) == ("replaced", match)
    assert [player.name for player in reloaded(match).players] == ["Bob", "ann"]


def test_an_import_from_before_the_index_is_known_too(ann, whole):
    match = imported(ann, write_mat(cut(whole)))
    MoveIndex.objects.all().delete()
    assert stored(ann, write_mat(whole)) == ("replaced", match)


def test_another_players_copy_is_left_alone(ann, bob, whole):
    theirs = imported(bob, write_mat(cut(whole)))
    assert stored(ann, write_mat(whole))[0] == "stored"
    assert reloaded(theirs).score == [0, 0]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (SHORT.partition(" Game 2")[0], "duplicate"),
        (SHORT.partition("  2) 62")[0], "duplicate"),
        (SHORT.replace("Bob", "Cyd"), "stored"),
        (SHORT.replace("2024", "2023"), "stored"),
        (SHORT.partition("  2) 62")[0] + "      Wins 1 point", "stored"),
        (SHORT.replace("      Wins 2 points and the match", " " * 34 + "Wins 4 points"), "stored"),
    ],
    ids=range(6),
)
def test_a_few_plays_are_a_copy_only_if_all_else_agrees(ann, text, status):
    imported(ann)
    assert stored(ann, text)[0] == status
