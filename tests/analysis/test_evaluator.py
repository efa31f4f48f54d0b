import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from analysis.evaluator import (
    GLANCE,
    EngineError,
    EngineProcess,
    Evaluator,
    ImpossiblePosition,
    Owner,
    Stakes,
    engine_installed,
    installed_back_ends,
    process,
    shared_evaluator,
)
from analysis.evaluator.process import command_for
from games.engine import Position, find_play, legal_plays
from tests.analysis.engines import LAST_ROLL, each_back_end, evaluator_for, needs_engine, position

START = Position.initial()
MIDDLE_GAME = Position.from_id("Mw5jkCQyz+AhAg")


@each_back_end
def test_opening_points_are_made(back_end):
    for dice, best in {(3, 1): "8/5 6/5", (6, 1): "13/7 8/7"}.items():
        ranked = evaluator_for(back_end).plays(START, dice, Stakes())
        assert str(ranked[0].play) == best
        assert len(ranked) == len(legal_plays(START, dice))
        assert [each.equity for each in ranked] == sorted((e.equity for e in ranked), reverse=True)


@each_back_end
@pytest.mark.parametrize("stakes", [Stakes(), Stakes(jacoby=True), Stakes(2, Owner.MINE, (7, 3))])
def test_ranking_agrees_with_weighing_each_play_alone(back_end, stakes):
    evaluator = evaluator_for(back_end)
    for each in evaluator.plays(MIDDLE_GAME, (6, 2), stakes, GLANCE)[:6]:
        alone = evaluator.after(each.play.result, stakes)
        assert (each.equity, *each.chances) == pytest.approx(
            (alone.equity, *alone.chances), abs=0.001
        )


@each_back_end
def test_a_bad_play_is_searched_as_deep_as_the_best(back_end):
    played = find_play(START, (3, 1), "6/2").result
    ranked = evaluator_for(back_end).plays(START, (3, 1), Stakes(), played=played)
    assert [each.depth for each in ranked if each.play.result == played] == [2] == [ranked[0].depth]


@each_back_end
def test_a_last_roll_cube_is_exact(back_end):
    verdict = evaluator_for(back_end).cube(LAST_ROLL, Stakes())
    assert (verdict.no_double, verdict.take) == pytest.approx((16 / 36, 32 / 36), abs=0.002)
    assert (verdict.should_double, verdict.best_reply) == (True, "take")


@each_back_end
def test_the_score_turns_a_take_into_a_pass(back_end):
    assert evaluator_for(back_end).cube(LAST_ROLL, Stakes(away=(2, 2))).best_reply == "pass"


@each_back_end
def test_jacoby_stops_a_player_from_playing_on_for_a_gammon(back_end):
    closed_out = position({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 4, 13: 5, 8: 3, 6: 3})
    assert not evaluator_for(back_end).cube(closed_out, Stakes()).should_double
    assert evaluator_for(back_end).cube(closed_out, Stakes(jacoby=True)).should_double


@each_back_end
def test_luck_averages_to_nothing(back_end):
    luck = {
        (a, b): evaluator_for(back_end).luck(MIDDLE_GAME, (a, b), Stakes(away=(5, 3)))
        for a in range(1, 7)
        for b in range(1, 7)
    }
    assert sum(luck.values()) / 36 == pytest.approx(0, abs=0.01)
    assert evaluator_for(back_end).luck(LAST_ROLL, (2, 1), Stakes()) == pytest.approx(
        -52 / 36, abs=0.002
    )


@each_back_end
def test_cubeless_play_counts_gammons_and_no_cube(back_end):
    evaluator = evaluator_for(back_end)
    assert evaluator.value(LAST_ROLL, Stakes(cubeless=True)).equity == pytest.approx(16 / 36, 0.01)
    gammon = position({1: 2}, {13: 15})
    assert evaluator.plays(gammon, (2, 1), Stakes(cubeless=True))[0].equity == 2


@pytest.mark.parametrize("away", [None, (5, 3), (4, 1)])
def test_our_search_agrees_with_sages_public_calls(away):
    bgsage = pytest.importorskip("bgsage")
    sage = bgsage.BgBotAnalyzer(eval_level="3ply")
    mine, theirs = MIDDLE_GAME.mine, MIDDLE_GAME.theirs
    board = [theirs[25], *(mine[p] - theirs[25 - p] for p in range(1, 25)), mine[25]]
    terms = dict(zip(("away1", "away2"), away or (0, 0), strict=True), jacoby=False, beaver=False)

    public = sage.cube_action(board, **terms)
    ours = evaluator_for("sage").cube(MIDDLE_GAME, Stakes(away=away), doubled=True)
    assert (ours.no_double, ours.take) == pytest.approx(
        (public.equity_nd, public.equity_dt), abs=0.015
    )
    worst = evaluator_for("sage").plays(MIDDLE_GAME, (6, 5), Stakes(away=away), GLANCE)[-1]
    ranked = evaluator_for("sage").plays(
        MIDDLE_GAME, (6, 5), Stakes(away=away), played=worst.play.result
    )
    best = sage.checker_play(board, 6, 5, **terms).moves[0]
    assert ranked[0].equity == pytest.approx(best.equity, abs=0.001)


def test_match_equities():
    assert Stakes(away=(2, 2)).match_chance(1) == pytest.approx(0.677, abs=0.001)
    assert Stakes(away=(1, 2), crawford=True).match_chance(-1) == 0.5
    assert Stakes(away=(1, 1)).outcome(2) == 1
    assert Stakes(jacoby=True).outcome(-3) == -1
    assert Stakes(2, Owner.MINE, jacoby=True).outcome(-3) == -3
    assert not Stakes(2, Owner.MINE, away=(2, 5)).may_double


CLOSED = {25: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}


@pytest.mark.parametrize(
    "question",
    [
        lambda ask: ask.plays(START, (7, 1), Stakes()),
        lambda ask: ask.value(START, Stakes(cube=0)),
        lambda ask: ask.value(START, Stakes(cube=3)),
        lambda ask: ask.value(START, Stakes(away=(26, 3))),
        lambda ask: ask.value(START, Stakes(away=(0, 3))),
        lambda ask: ask.value(START, Stakes(away=(2, 3), crawford=True)),
        lambda ask: ask.value(position({}, {1: 1}), Stakes()),
        lambda ask: ask.value(position(CLOSED, CLOSED), Stakes()),
        lambda ask: ask.cube(START, Stakes(2, Owner.THEIRS)),
    ],
)
def test_the_impossible_never_reaches_an_engine(question):
    with pytest.raises(ImpossiblePosition):
        question(Evaluator(EngineProcess([])))


def test_the_environment_chooses_the_engine(monkeypatch):
    monkeypatch.setenv("BGSITE_ENGINE", "none")
    assert not engine_installed()
    with pytest.raises(EngineError, match="Install"):
        shared_evaluator().value(START, Stakes())
    monkeypatch.setenv("BGSITE_ENGINE", "snowie")
    with pytest.raises(EngineError, match="sage, gnubg or none"):
        engine_installed()


@pytest.mark.skipif(not command_for("gnubg"), reason="GNU Backgammon is not installed.")
def test_gnu_backgammon_needs_no_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "none" / "at all"))
    with closing(EngineProcess(["gnubg"])) as engine:
        assert abs(Evaluator(engine).value(START, Stakes()).equity) < 0.2


@needs_engine
class TestTheChildProcess:
    @pytest.fixture
    def engine(self):
        engine = EngineProcess(installed_back_ends())
        yield engine
        engine.close()

    def test_it_starts_when_asked_and_again_after_it_dies(self, engine):
        assert engine.pid is None
        before = Evaluator(engine).value(START, Stakes())
        os.kill(engine.pid, signal.SIGKILL)
        assert Evaluator(engine).value(START, Stakes()) == before

    def test_it_is_spared_ctrl_c_but_shares_the_session_so_that_niceness_counts(self, engine):
        assert engine.name
        assert os.getpgid(engine.pid) != os.getpgid(0) and os.getsid(engine.pid) == os.getsid(0)

    def test_one_that_hangs_is_replaced(self, request):
        engine = EngineProcess(installed_back_ends(), time_limit=8)
        request.addfinalizer(engine.close)
        assert engine.name
        os.kill(engine.pid, signal.SIGSTOP)
        with pytest.raises(EngineError, match="no answer"):
            Evaluator(engine).value(START, Stakes())
        assert Evaluator(engine).value(LAST_ROLL, Stakes()).chances.win == pytest.approx(
            26 / 36, 0.01
        )

    def test_threads_get_their_own_answers(self, engine):
        results = [play.result for play in legal_plays(START, (4, 4))]
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda r: Evaluator(engine).value(r, Stakes()), results))
        assert together == [Evaluator(engine).value(result, Stakes()) for result in results]

    def test_the_next_back_end_stands_in_for_one_that_cannot_start(self, monkeypatch):
        working, command_for = installed_back_ends()[0], process.command_for
        broken = [sys.executable, "-c", "raise SystemExit(1)"]
        monkeypatch.setattr(
            process, "command_for", lambda name: broken if name == "broken" else command_for(name)
        )
        engine = EngineProcess(["broken", working])
        assert engine.name == evaluator_for(working).process.name
        engine.close()


@each_back_end
def test_the_child_ends_with_its_parent(back_end):
    evaluator_for(back_end)
    program = (
        "import os; from analysis.evaluator import EngineProcess;"
        f"engine = EngineProcess([{back_end!r}]); engine.name; os.kill(os.getpid(), 9)"
    )
    # The child shares the parent's stderr, so this returns only once both have ended.
    ended = subprocess.run([sys.executable, "-c", program], stderr=subprocess.PIPE, timeout=60)
    assert ended.returncode == -9
