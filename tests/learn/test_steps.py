import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import RuleError, find_play, legal_plays
from learn.course import LESSONS
from learn.diagrams import DIAGRAMS
from learn.rules import RULES
from learn.steps import FindPoint, Outcome, PlayRoll, Question
from tests.learn.wrong_tries import ILLEGAL

STEPS = {
    f"{slug}-{number}": step
    for slug, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
PLAYS = [step for step in STEPS.values() if isinstance(step, PlayRoll)]


def offered(step):
    """Every answer that the page lets through without refusing it."""
    if isinstance(step, PlayRoll):
        return [str(play) for play in legal_plays(step.state.game.position, step.dice)]
    if isinstance(step, FindPoint):
        return [str(point) for point in range(1, 25)]
    return [answer for answer, __ in step.shown()["options"]]


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_step_can_be_solved_and_every_answer_is_explained(step):
    json.dumps(step.shown(), cls=DjangoJSONEncoder)
    verdicts = [step.judge(answer) for answer in offered(step)]
    assert step.judge(step.solution).outcome is Outcome.SOLVED
    assert Outcome.SOLVED in {verdict.outcome for verdict in verdicts}
    for verdict in verdicts:
        assert str(verdict.text) and verdict.outcome is not Outcome.UNREADABLE
        cites_a_rule = verdict.outcome in (Outcome.ILLEGAL, Outcome.WRONG)
        assert (verdict.rule in RULES) == cites_a_rule
    assert bool(step.miss) == any(v.outcome in (Outcome.MISSED, Outcome.WRONG) for v in verdicts)


@pytest.mark.parametrize(("lesson", "number", "answer", "rule"), ILLEGAL)
def test_a_wrong_try_is_answered_with_the_rule_that_it_broke(lesson, number, answer, rule):
    verdict = STEPS[f"{lesson}-{number}"].judge(answer)
    assert (verdict.outcome, verdict.rule) == (Outcome.ILLEGAL, rule)


@pytest.mark.parametrize(
    ("step", "answer"), [("hitting-1", "8/4 6/4"), ("cube-1", "roll"), ("cube-5", "take")]
)
def test_a_legal_try_that_is_not_the_task_breaks_no_rule(step, answer):
    verdict = STEPS[step].judge(answer)
    assert (verdict.outcome, verdict.rule) == (Outcome.MISSED, "")


def test_every_single_move_is_refused_with_a_rule_unless_the_engine_allows_it():
    for step in PLAYS:
        position = step.state.game.position
        for start in (point for point in range(1, 26) if position.mine[point]):
            for end in range(25):
                verdict = step.judge(f"{start}/{end}")
                try:
                    find_play(position, step.dice, f"{start}/{end}")
                except RuleError as error:
                    assert verdict.rule in RULES or error.code == "ambiguous", error
                else:
                    assert verdict.outcome in (Outcome.SOLVED, Outcome.MISSED)


@settings(max_examples=150)
@given(
    st.sampled_from(list(STEPS.values())),
    st.lists(st.sampled_from(["bar", "off", "0", "6", "13", "24", "99", "²", *" /*(2)%"])).map(
        "".join
    ),
)
def test_nonsense_is_answered_in_words(step, answer):
    assert str(step.judge(answer).text)


def test_the_engine_agrees_with_what_the_lessons_say_of_dice_and_scores():
    answers = [step.solution for step in STEPS.values() if isinstance(step, Question)]
    assert answers == ["opponent", "again", "3", "4"]

    def ending(name):
        return STEPS[name].judge(STEPS[name].solution).scenes[-1]

    scores = {"cube-4": (2, 0), "cube-5": (2, 1), "scoring-1": (2, 0), "match-1": (3, 3)}
    assert {name: ending(name)["score"] for name in scores} == scores
    assert ending("match-5")["score"] == (5, 4)
    assert ending("cube-1")["cube"] == {"value": 2, "owner": 1}
    assert ending("cube-3")["cube"] == {"value": 2, "owner": 0}
    assert ending("hitting-4")["lastPlay"] == {"seat": 0, "moves": ()}
    assert len(offered(STEPS["blocks-3"])) == 1


def test_an_offered_cube_lies_before_whoever_must_answer():
    assert STEPS["cube-1"].judge("double").scenes[0]["cube"] == {
        "value": 2,
        "owner": None,
        "offeredTo": 1,
    }


@pytest.mark.parametrize("rule", DIAGRAMS)
def test_a_diagram_belongs_to_a_rule_and_its_caption_names_its_play(rule):
    diagram = DIAGRAMS[rule]
    assert rule in RULES and diagram.play in diagram.caption.replace("*", "")
    assert bool(diagram.shown()["notes"]["arrows"][0]["moves"]) == bool(diagram.play)
