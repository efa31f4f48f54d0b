import random
from dataclasses import replace
from itertools import islice

import pytest

from bots.choosing import choose, play_match
from bots.levels import LEVELS
from games.engine import (
    Action,
    CommittedDice,
    Cube,
    EventKind,
    Game,
    Kind,
    Level,
    Phase,
    Rules,
    apply,
    new_match,
)
from tests.analysis.engines import LAST_ROLL, each_back_end, evaluator_for, needs_engine, position

pytestmark = needs_engine

BEGINNER, BEST = LEVELS[0], LEVELS[-1]
DICE = CommittedDice(b"bots")
GAMMON_LOST = position({13: 15}, {1: 2})
SINGLE_LOST = position({6: 14}, {1: 2})


def on_roll(board, rules=None, score=(0, 0), cube=None):
    game = Game(position=board, cube=cube or Cube(), turns=9)
    state = new_match(rules or Rules(0))
    return replace(state, phase=Phase.ROLL, game=game, score=score, crawford_played=True)


def answer(state, action, level=BEST):
    return choose(apply(state, action, DICE)[0], level).kind


def test_levels_are_listed_weakest_first():
    ratings = [level.rating for level in LEVELS]
    assert ratings == sorted(set(ratings))


@each_back_end
@pytest.mark.parametrize(
    "rules", [Rules(2), Rules(1, cube=False), Rules(0, jacoby=True, beavers=True)]
)
def test_bots_play_legally_to_the_end_of_a_game(back_end, rules):
    events = play_match(rules, LEVELS[:2], DICE, random.Random(1), evaluator_for(back_end))
    assert EventKind.GAME_ENDED in (event.kind for event in islice(events, 2000))


def test_the_cube_is_handled_to_the_score():
    double = Action(Kind.DOUBLE, 0)
    assert choose(on_roll(LAST_ROLL), BEST) == double
    assert answer(on_roll(LAST_ROLL), double) is Kind.TAKE
    assert answer(on_roll(LAST_ROLL, Rules(2)), double) is Kind.PASS


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    start = Game().position
    assert choose(on_roll(start, Rules(5), (1, 4)), BEST).kind is Kind.DOUBLE
    assert choose(on_roll(start, Rules(5)), BEST).kind is Kind.ROLL


def test_a_bad_double_is_beavered_where_the_rules_allow():
    underdog, double = position({6: 2}, {1: 1}), Action(Kind.DOUBLE, 0)
    assert answer(on_roll(underdog, Rules(0, beavers=True)), double) is Kind.BEAVER
    assert answer(on_roll(underdog), double) is Kind.TAKE


@pytest.mark.parametrize("level", [BEGINNER, BEST], ids=lambda level: level.name)
@pytest.mark.parametrize(
    ("state", "offer", "accepted"),
    [
        (on_roll(SINGLE_LOST), Level.SINGLE, True),
        (on_roll(GAMMON_LOST), Level.SINGLE, False),
        (on_roll(GAMMON_LOST), Level.GAMMON, True),
        (on_roll(position({24: 15}, {2: 2})), Level.GAMMON, False),
        (on_roll(GAMMON_LOST, Rules(0, jacoby=True)), Level.SINGLE, True),
        (on_roll(GAMMON_LOST, Rules(5), (0, 3), Cube(2, 0)), Level.SINGLE, True),
        (on_roll(GAMMON_LOST, Rules(5), (0, 2), Cube(2, 0)), Level.SINGLE, False),
    ],
)
def test_only_a_resignation_that_is_worth_enough_is_accepted(level, state, offer, accepted):
    reply = answer(state, Action(Kind.OFFER_RESIGNATION, 0, level=offer), level)
    assert reply is (Kind.ACCEPT_RESIGNATION if accepted else Kind.DECLINE_RESIGNATION)
