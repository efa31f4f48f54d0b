from dataclasses import replace

import pytest

from accounts import services as accounts
from analysis import services
from analysis.evaluator import EngineError, EngineProcess
from analysis.performance import Tally
from analysis.queries import tallies_of
from analysis.services import engine_access
from common.errors import Invalid
from games import services as games
from games.engine import Cube, Game, Kind, Phase, Position, Rules
from games.models import Match
from games.services.writing import set_state
from players.rows import flat, history_rows
from players.statistics import both_sides, performance
from tests.analysis.engines import LAST_ROLL, needs_engine, position
from tests.support.playing import reloaded, start_match, take_turn

pytestmark = needs_engine


@pytest.fixture
def bot(db):
    return accounts.require_player("BeginnerBot")


@pytest.fixture
def lesson(ann, bot):
    """Makes a tutored match of Ann's that stands at a position."""

    def make(board=None, dice=(3, 1), phase=Phase.PLAY, on_roll=0, tutored=True):
        match = start_match(ann, bot, Rules(7), rated=False, tutored=tutored)
        game = Game(1, board or Position.initial(), on_roll, dice, Cube(), turns=2)
        set_state(match, replace(match.state, game=game, phase=phase))
        match.save()
        return match

    return make


@pytest.fixture
def ask(ann, client_of):
    def get(match, who=ann, ahead=0, **query):
        path = f"/matches/{match.id}/tutor/{match.state.decision + ahead}/"
        return client_of(who).get(path, query).json()

    return get


def test_a_hint_is_the_best_play_and_changes_nothing(lesson, ask):
    match = lesson()
    hint = ask(match)
    assert (hint["best"], hint["blunder"]) == ("8/5 6/5", False)
    assert sorted(hint["moves"]) == [[6, 5, False], [8, 5, False]]
    assert reloaded(match).sequence == match.sequence


def test_only_a_blunder_is_warned_of(lesson, ask):
    match = lesson()
    assert ask(match, action="play", play="6/2")["blunder"]
    assert not ask(match, action="play", play="6/5 8/5")["blunder"]
    assert not ask(lesson(dice=(4, 3)), action="play", play="13/10 13/9")["blunder"]


def test_the_tutor_knows_when_to_double(lesson, ask):
    last_roll = lesson(LAST_ROLL, None, Phase.ROLL)
    assert ask(last_roll)["best"] == "Double"
    assert ask(last_roll, action="roll")["blunder"]
    assert ask(lesson(None, None, Phase.ROLL), action="double")["blunder"]


def test_the_tutor_answers_a_double_from_the_takers_side(lesson, ask):
    lost = lesson(position({1: 2}, {6: 4}), None, Phase.DOUBLED, on_roll=1)
    assert ask(lost)["best"] == "Pass"
    assert "about 0 games" in ask(lost)["reason"]
    assert ask(lost, action="take")["blunder"]
    assert ask(lesson(None, None, Phase.DOUBLED, on_roll=1), action="pass")["blunder"]


def test_the_tutor_answers_only_its_own_pupil_about_the_decision_at_hand(lesson, ask, bob):
    match = lesson()
    assert ask(match, bob)["code"] == ask(match, None)["code"] == "not_seated"
    assert ask(match, ahead=-1)["code"] == ask(lesson(on_roll=1))["code"] == "stale"
    assert ask(lesson(tutored=False))["code"] == "no_tutor"
    assert "not one of your choices" in ask(match, action="take")["detail"]
    assert "best" not in ask(match, action="play", play="24/1")


def test_the_tutor_is_closed_to_a_player_in_a_live_rated_match(lesson, ask, ann, bob):
    start_match(ann, bob, rated=True)
    assert ask(lesson())["code"] == "playing"


def test_the_tutor_shares_the_analysis_boards_limit(lesson, ask, rate_limits, monkeypatch):
    monkeypatch.setattr(
        engine_access, "QUESTIONS", replace(engine_access.QUESTIONS, times=1, seconds=10**9)
    )
    match = lesson()
    assert ("best" in ask(match), ask(match)["code"]) == (True, "throttled")


def test_an_engine_that_fails_is_a_refusal_and_keeps_no_place(lesson, ask, monkeypatch):
    def fail(*question):
        raise EngineError

    monkeypatch.setattr(EngineProcess, "ask", fail)
    match = lesson(position({13: 2, 4: 1}, {9: 3}))
    assert {ask(match)["detail"] for __ in range(6)} == {"The engine did not answer. Try again."}


def test_only_an_unrated_match_against_a_bot_of_the_sites_can_be_tutored(ann, bob, bot):
    accounts.mark_as_bot(bob)
    for opponent, rated in ((bob, False), (bot, True)):
        with pytest.raises(Invalid, match="only in unrated matches"):
            games.challenge(ann, opponent, Rules(1), rated=rated, tutored=True)


def test_the_bot_page_makes_a_tutored_match_unrated_and_a_rematch_keeps_it(ann, client_of):
    form = {"bot": "ClubBot", "length": 3, "clock": "none", "rated": "on", "tutored": "on"}
    client_of(ann).post("/bots/", form)
    match = Match.objects.get(tutored=True, rated=False)
    games.act(match.id, ann, Kind.CANCEL)
    assert games.rematch(ann, match.id).tutored


def test_a_visitor_can_have_the_tutor(client, db):
    client.post("/bots/visit/", {"tutored": "on"})
    match = Match.objects.get()
    games.act(match.id, match.players[0], Kind.READY)
    match = reloaded(match)
    while match.to_act.is_bot or not match.state.game.dice:
        match = take_turn(match)
    assert client.get(f"/matches/{match.id}/tutor/{match.state.decision}/").json()["moves"]


def test_a_tutored_match_has_a_report_but_is_in_no_statistics(ann, bot, client_of):
    match = start_match(ann, bot, rated=False, tutored=True)
    for __ in range(3):
        take_turn(match)
    games.act(match.id, ann, Kind.RESIGN)
    services.request_report(ann, reloaded(match))
    while services.review_next_game():
        pass
    assert tallies_of(match)[0].decisions > 0
    assert both_sides(ann, ann.seats.all()) == (Tally(), Tally())
    assert [row.is_analysed for row in history_rows(flat(ann.seats.all()))] == [False]
    assert performance(ann.seats.all()) == (Tally(), [])
    assert "tutor" in client_of(ann).get("/players/ann/matches/").text
