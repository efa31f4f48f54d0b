"""Deep searches, rollouts, playing on, and reports that are prepared during the match."""

from datetime import timedelta

import pytest
from django.utils import timezone

from analysis import deepening, services
from analysis.deepening import Level
from analysis.evaluator import EngineError, Owner, Stakes, rollouts
from analysis.models import EarlyReview, Evaluation, Performance
from analysis.queries import unaided
from analysis.services import evaluations, reviewing
from games import services as games
from games.audit import disagreements
from games.dice import rolls_of
from games.engine import Kind, Position, Rules
from games.formats import Diagram
from games.models import Match
from tests.analysis.engines import LAST_ROLL, each_back_end, evaluator_for, needs_engine, position
from tests.support.playing import play_out, reloaded, start_match, take_turn

pytestmark = needs_engine

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
SHORT = position({6: 2, 1: 1}, {5: 1, 3: 1, 2: 1})
# Too many checkers to solve, and too few pips for the games to take long.
RACE = position({7: 1, 2: 3, 1: 3}, {7: 1, 3: 2, 1: 4})


def evaluate(api, diagram, level="rollout", **more):
    xgid = diagram if isinstance(diagram, str) else diagram.xgid
    return api.post("/api/v1/evaluations/", {"position": xgid, "level": level, **more}, "json")


def finished(api, response):
    assert response.status_code == 201, response.text
    while services.advance_next_evaluation():
        pass
    return api.get(f"/api/v1/evaluations/{response.json()['id']}/").json()


def test_the_standard_level_judges_a_sixth_candidate_at_once(ann, api_of):
    found = evaluate(api_of(ann), OPENING, "standard", plays=["6/2"]).json()
    assert (found["status"], found["percent"], found["cube"]) == ("done", 100, None)
    first, *__, last = found["plays"]
    assert (first["play"], last["play"], len(found["plays"])) == ("8/5 6/5", "6/2", 6)
    assert first["error"] is None and 0.5 < first["match_chance"] < 0.53
    assert evaluate(api_of(ann), OPENING, plays=["13/7"]).status_code == 400


def test_a_deep_search_stands_beside_the_standard_one(ann, api_of):
    found = finished(api_of(ann), evaluate(api_of(ann), Diagram(RACE), "deep"))
    cube = found["cube"]
    assert (found["status"], found["plays"], cube["error"], cube["pass"]) == ("done", [], None, 1)
    assert cube["take"] != cube["standard"]["take"]
    assert cube["take"] == pytest.approx(cube["standard"]["take"], abs=0.1)


def test_a_short_bear_off_is_exact(ann, api_of):
    # As in GNU Backgammon's two-sided database.
    cube = finished(api_of(ann), evaluate(api_of(ann), Diagram(SHORT)))["cube"]
    assert (cube["no_double"], cube["take"]) == pytest.approx((-0.1168, -0.345), abs=2e-4)
    assert (cube["error"], cube["exact"], cube["chances"][0]) == (0, True, 0.511)


def test_an_exact_bear_off_follows_the_score():
    stakes = Stakes(away=(2, 4))
    found = rollouts.solve(LAST_ROLL, stakes)
    assert stakes.match_chance(found.take) == pytest.approx(26 / 36 + 10 / 36 * 0.5, abs=1e-4)


@each_back_end
@pytest.mark.parametrize(
    "diagram",
    [
        Diagram(SHORT, dice=(2, 1), length=5, score=(4, 4)),
        Diagram(SHORT, dice=(2, 1), cube_limit=1),
        Diagram(position({6: 1, 5: 1, 4: 2, 2: 2}, {6: 1, 5: 2, 3: 2, 1: 1}), length=7),
    ],
    ids=["match point", "no cube", "double"],
)
def test_games_played_out_agree_with_exact_values(back_end, diagram, monkeypatch):
    def verdicts():
        evaluator = evaluator_for(back_end)
        inquiry = deepening.begin(evaluator, diagram, Level.ROLLOUT, 72, [])
        while not inquiry.is_done:
            inquiry = deepening.advance(evaluator, diagram, inquiry)
        return list(map(deepening.verdict_on, inquiry.lines))

    exact = verdicts()
    monkeypatch.setattr(rollouts, "MOST_TO_SOLVE", 0)
    for played, known in zip(verdicts(), exact, strict=True):
        assert known.exact and not played.exact
        assert played.equity == pytest.approx(known.equity, abs=3 * played.error + 0.002)
        assert played.take == pytest.approx(known.take, abs=3 * played.take_error)


def test_a_rollout_shows_its_progress_and_can_be_cancelled(ann, bob, api_of):
    api = api_of(ann)
    path = f"/api/v1/evaluations/{evaluate(api, Diagram(RACE), trials=130).json()['id']}/"
    errors = []
    for percent in (25, 50):
        services.advance_next_evaluation()
        found = api.get(path).json()
        assert (found["status"], found["percent"]) == ("running", percent)
        errors.append(found["cube"]["error"])
    assert errors[0] > errors[1] > 0
    assert api_of(bob).post(f"{path}cancel/").status_code == 404
    assert api.post(f"{path}cancel/").json()["cube"] == found["cube"]
    assert not services.advance_next_evaluation()
    assert (api.get(path).json()["status"], Evaluation.objects.get().games) == ("cancelled", 72)


def test_people_take_turns_and_a_dead_workers_step_is_done_again(ann, bob):
    for player in (ann, ann, bob):
        services.request_evaluation(player, Diagram(RACE), Level.ROLLOUT, 144)
    for __ in range(4):
        services.advance_next_evaluation()
    steps = Evaluation.objects.order_by("pk").values_list("steps", flat=True)
    assert list(steps) == [2, 0, 2]
    assert evaluations._take_next() and evaluations._take_next()
    assert not services.advance_next_evaluation()
    Evaluation.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    while services.advance_next_evaluation():
        pass
    assert list(steps.all()) == [4, 4, 4]


def test_an_engine_that_keeps_failing_fails_the_evaluation(ann, monkeypatch):
    def fail(*arguments):
        raise EngineError

    services.request_evaluation(ann, Diagram(RACE), Level.ROLLOUT)
    monkeypatch.setattr(deepening, "advance", fail)
    monkeypatch.setattr(evaluations, "HOLD", timedelta(0))
    while services.advance_next_evaluation():
        pass
    assert Evaluation.objects.get().status == "failed"


def test_each_person_has_limits(ann, bob, api_of, monkeypatch):
    api = api_of(ann)
    assert [evaluate(api, Diagram(RACE)).status_code for __ in range(4)] == [201, 201, 201, 429]
    assert evaluate(api, Diagram(RACE), "standard").status_code == 201
    assert evaluate(api_of(bob), Diagram(RACE), trials=10**6).status_code == 400
    monkeypatch.setattr(evaluations, "GAMES_A_DAY", 100)
    assert "100 left" in evaluate(api_of(bob), Diagram(RACE)).json()["detail"]


def test_all_of_it_is_closed_during_a_rated_match(ann, bob, api_of):
    api = api_of(ann)
    earlier = evaluate(api, OPENING).json()["id"]
    start_match(ann, bob)
    answers = [
        evaluate(api, OPENING, "standard"),
        api.get("/api/v1/evaluations/"),
        api.get(f"/api/v1/evaluations/{earlier}/"),
        api.post(f"/api/v1/evaluations/{earlier}/cancel/"),
        api.post("/api/v1/bots/play-on/", {"position": OPENING}),
    ]
    assert {(each.status_code, each.json()["code"]) for each in answers} == {(403, "playing")}


def test_take_points_and_gammon_values():
    assert Stakes().take_points == (0.25, 0.2)
    assert Stakes(away=(2, 2)).take_points == pytest.approx((0.32, 0.32), abs=0.005)
    assert Stakes(2, Owner.THEIRS).take_points is None
    assert (Stakes().gammon_value, Stakes(jacoby=True).gammon_value) == (0.5, 0)
    assert Stakes(away=(2, 1), crawford=True).gammon_value == pytest.approx(1, abs=0.03)
    assert Stakes(away=(1, 2), crawford=True).gammon_value == 0


def test_openings_are_remembered_past_any_number_of_other_positions(monkeypatch):
    evaluator = evaluator_for("sage")
    before = evaluator.value(Position.initial(), Stakes(), 2)
    evaluator._recent.cache_clear()
    monkeypatch.setattr(evaluator.process, "ask", None)
    assert evaluator.value(Position.initial(), Stakes(), 2) == before


@pytest.mark.parametrize("side", ["on_roll", "opponent"])
@pytest.mark.parametrize("turn", [{}, {"dice": (2, 1)}, {"doubled": True}], ids=str)
def test_play_on_starts_from_the_position_at_its_score(ann, api_of, side, turn):
    diagram = Diagram(SHORT, length=5, score=(1, 3), **turn)
    state = (
        api_of(ann).post("/api/v1/bots/play-on/", {"position": diagram.xgid, "side": side}).json()
    )
    mine = side == "on_roll"
    assert (state["position_id"], state["rated"]) == (SHORT.id, False)
    assert state["dice"] == (diagram.dice and list(diagram.dice))
    assert state["score"] == ([3, 1] if mine else [1, 3])
    assert (state["to_act"] == "ann") is (mine != diagram.doubled)
    assert not rolls_of(Match.objects.get())
    assert not list(disagreements())


def test_a_match_played_on_has_a_report_but_counts_in_no_pr(ann, api_of):
    xgid = Diagram(SHORT, dice=(2, 1), length=3, score=(2, 2)).xgid
    api = api_of(ann)
    match = play_out(
        Match.objects.get(pk=api.post("/api/v1/bots/play-on/", {"position": xgid}).json()["id"])
    )
    services.request_report(ann, match)
    services.review_next_game()
    assert Performance.objects.count() == 2 and not unaided(Performance.objects.all())
    assert "Game 1" not in api.get(f"/api/v1/matches/{match.id}/export.mat").text


def test_finished_games_are_analysed_unseen_during_the_match(ann, bob, api_of, monkeypatch):
    match = take_turn(start_match(ann, bob, Rules(3)))
    assert not services.review_game_early()
    games.act(match.id, match.to_act, Kind.DOUBLE, match.state.decision)
    match = reloaded(match)
    games.act(match.id, match.to_act, Kind.PASS, match.state.decision)
    assert services.review_game_early() and not services.review_game_early()
    assert api_of(None).get(f"/api/v1/matches/{match.id}/report/").status_code == 404
    page = api_of(None).get(f"/matches/{match.id}/replay/")
    assert "cube" not in page.context["data"]["games"][0]["steps"][1]

    games.act(match.id, ann, Kind.RESIGN)
    reviewed, review_steps = [], reviewing.review_steps

    def noted(record, game, *more):
        reviewed.append(record.games.index(game))
        return review_steps(record, game, *more)

    monkeypatch.setattr(reviewing, "review_steps", noted)
    services.queue_finished_matches()
    while services.review_next_game():
        pass
    assert reviewed == [1]
    assert sum(api_of(None).get(f"/api/v1/matches/{match.id}/report/").json()["blunders"]) >= 2
    services.drop_spent_reviews()
    assert not EarlyReview.objects.exists()
