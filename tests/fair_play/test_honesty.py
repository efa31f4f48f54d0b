"""The chances that a review states."""

import random

import pytest

from analysis.hard_decisions import Decision
from analysis.honesty import STRONG_PERSON, Comparison, Sums
from fair_play.templatetags.fair_play import how_often


def stretch(rng, decisions, slips=0.4, advised=False):
    """A third of the decisions are hard. Some of those go wrong, and a few others badly."""
    made = []
    for index in range(decisions):
        if index % 3:
            made.append(Decision(False, rng.expovariate(10) * (rng.random() < slips / 4), 0.1))
        else:
            made.append(Decision(False, 0.02 * (rng.random() < slips and not advised), 0.02))
    return Sums.of(made)


def test_honest_play_is_about_as_rare_as_it_is_said_to_be():
    rng = random.Random(1)
    cases = [Comparison.of(stretch(rng, 150), stretch(rng, 450)) for __ in range(300)]
    for chances in ([c.pr_chance for c in cases], [c.share_chance for c in cases]):
        assert 0.03 < sum(chance < 0.1 for chance in chances) / len(cases) < 0.15
    assert (
        0.83 < sum(c.pr_range[0] < c.played.pr < c.pr_range[1] for c in cases) / len(cases) < 0.97
    )
    assert sum(case.is_marked for case in cases) < 3


def test_advice_on_hard_decisions_is_marked_but_not_on_a_few_of_them():
    rng = random.Random(2)
    usual = stretch(rng, 1000)
    assert Comparison.of(stretch(rng, 500, advised=True), usual).is_marked
    assert not Comparison.of(stretch(rng, 90, slips=0), usual).is_marked


@pytest.mark.parametrize("history", [0, 2000])
def test_flawless_play_is_marked_with_no_history_or_a_flawless_one(history):
    rng = random.Random(3)
    found = Comparison.of(stretch(rng, 300, slips=0), stretch(rng, history, slips=0))
    assert (found.usual, found.is_marked) == (STRONG_PERSON, True)


def test_chances_in_words():
    assert list(map(how_often, (None, 0.4, 0.031, 0.0001))) == [
        *("–", "often", "1 in 30", "under 1 in 10,000")
    ]
