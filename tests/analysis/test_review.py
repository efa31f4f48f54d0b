import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from analysis.evaluator import Chances, CubeVerdict
from analysis.performance import Tally, tallies
from analysis.review import review_cube, review_match
from bots.choosing import play_match
from bots.levels import LEVELS
from games.engine import CommittedDice, Rules
from games.formats import record_of
from tests.analysis.engines import each_back_end, evaluator_for, needs_engine
from tests.formats.matches import SHORT, read


def test_pr_pools_the_sums():
    assert (Tally(0.30, 30) + Tally(2.00, 100)).pr == pytest.approx(8.846, abs=0.001)
    assert Tally().pr is None


@pytest.mark.parametrize(
    ("no_double", "take", "choice", "loss", "counted"),
    [
        (0.1, -0.3, "roll", 0, False),
        (1.3, 2.5, "roll", 0, False),
        (0.5, 0.4, "roll", 0, True),
        (0.6, 0.7, "roll", 0.1, True),
        (0.1, -0.3, "double", 0.4, True),
        (1.3, 2.5, "double", 0.3, True),
        (0.6, 0.7, "pass", 0.3, True),
        (0.9, 1.2, "take", 0.2, True),
        (0.8, 1.0, "take", 0, False),
    ],
)
def test_which_cube_decisions_count(no_double, take, choice, loss, counted):
    review = review_cube(CubeVerdict(no_double, take, None, Chances(0.7, 0, 0, 0, 0), 2), choice)
    assert (review.loss, review.counted) == (pytest.approx(loss), counted)


@each_back_end
def test_a_match_is_judged_turn_by_turn(back_end):
    record = read(SHORT)
    games = list(review_match(record, evaluator_for(back_end)))
    opening, *__, drop = games[0][1].steps
    assert (opening.play.loss, opening.cube, opening.luck > 0.1) == (0, None, True)
    assert (drop.cube.best, drop.standing) == ("take", pytest.approx(0.6, abs=0.001))
    ann, bob = tallies(games)
    assert (ann.doubles, ann.takes, ann.wrong_takes) == (1, 1, 0)
    assert (bob.passes, bob.wrong_passes, bob.wrong_doubles) == (1, 1, 1)


@needs_engine
def test_luck_and_mistakes_account_for_the_result():
    events = play_match(Rules(1), LEVELS[2:4], CommittedDice(b"luck"), random.Random(0))
    record = record_of(Rules(1), ("Ann", "Bob"), events)
    [(game, review)] = review_match(record, evaluator_for("sage"))
    ann, bob = tallies([(game, review)])
    swing = ann.luck - bob.luck + (bob.checker_loss - ann.checker_loss) / 2
    assert review.steps[-1].standing == 1 - game.winner
    assert 0.5 + swing == pytest.approx(1 - game.winner, abs=0.15)


def test_what_broke_the_rules_is_not_judged():
    text = SHORT.replace("8/5 6/5", "8/3 6/3").replace("3 point", "2 point")
    record = read(text)
    first, crawford = (review for __, review in review_match(record, evaluator_for("sage")))
    assert (first.steps[0].play.played, first.steps[0].play.counted) == (None, False)
    assert [step.cube for step in crawford.steps] == [None] * 5


@needs_engine
def test_the_command_prints_each_players_pr(tmp_path):
    (tmp_path / "m.mat").write_text(SHORT)
    out = StringIO()
    call_command("analyse", tmp_path / "m.mat", "--json", stdout=out)
    found = json.loads(out.getvalue())
    assert (found["players"], found["depth"]) == (["Ann", "Bob"], 2)
    assert 0 < found["pr"][0] < found["pr"][1]
    call_command("analyse", tmp_path / "m.mat", stdout=out)
    assert float(out.getvalue().splitlines()[3].split()[1]) == pytest.approx(
        found["pr"][1], abs=0.01
    )
    with pytest.raises(CommandError, match="No such file"):
        call_command("analyse", tmp_path / "gone.mat")
