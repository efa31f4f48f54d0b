import json
import signal
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from accounts.services import create_bot
from analysis import services
from analysis.evaluator import EngineError
from analysis.models import Mistake, Report, ReviewedGame
from analysis.queries import tallies_of
from analysis.services import queue, reviewing
from games.engine import Rules, TimeControl
from games.engine.notation import write_play
from tests.analysis.engines import needs_engine
from tests.formats.matches import SHORT
from tests.imports.files import imported, variant
from tests.support.playing import start_match, win
from tests.support.services import wait_for

pytestmark = needs_engine

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
BLUNDERING = SHORT.replace("31: 8/5 6/5", "31: 6/3 6/5")


def analyse_everything():
    services.queue_finished_matches()
    while services.review_next_game():
        pass


@pytest.fixture
def analysed(ann):
    match = imported(ann, BLUNDERING)
    analyse_everything()
    return match


def test_matches_between_people_are_queued_and_others_on_request(ann, bob, cyd, api_of):
    people, own_import = win(ann, bob), imported(ann)
    with_bot = win(create_bot("ClubBot"), ann)
    running, __ = start_match(bob, cyd), imported(cyd)
    services.queue_finished_matches()
    assert {report.match for report in Report.objects.all()} == {people, own_import}
    assert api_of(ann).post(f"/api/v1/matches/{with_bot.id}/report/").status_code == 202
    assert api_of(ann).post(f"/api/v1/matches/{running.id}/report/").json()["code"] == "not_over"
    assert api_of(ann).get(f"/api/v1/matches/{running.id}/report/").status_code == 404
    analyse_everything()
    assert api_of(None).get(f"/api/v1/matches/{with_bot.id}/report/").json()["status"] == "done"


def test_the_report_is_on_the_replay_page(analysed, ann, client_of):
    page = client_of(ann).get(f"/matches/{analysed.id}/replay/")
    first = page.context["data"]["games"][0]["steps"][0]
    assert (first["play"]["grade"], first["play"]["candidates"][0]["text"]) == (
        "blunder",
        "8/5 6/5",
    )
    assert all(f"{tally.pr:.1f}" in page.text for tally in tallies_of(analysed))


def test_a_running_match_is_replayed_with_no_verdicts(ann, bob, client_of):
    page = client_of(None).get(f"/matches/{start_match(ann, bob).id}/replay/")
    assert "play" not in page.context["data"]["games"][0]["steps"][0]


def test_owners_take_turns(ann, bob, cyd):
    for number in range(3):
        imported(ann, variant(number))
    imported(bob)
    win(bob, cyd)
    services.queue_finished_matches()
    assert {queue.take_next().owner for _ in range(3)} == {ann, bob, None}


def test_a_request_goes_ahead_of_its_owners_other_reports(ann):
    *__, last = (imported(ann, variant(number)) for number in range(3))
    services.queue_finished_matches()
    services.request_report(ann, last)
    assert queue.take_next().match == last


def test_work_goes_on_from_the_game_at_which_a_worker_died(ann):
    imported(ann)
    services.queue_finished_matches()
    services.review_next_game()
    first = ReviewedGame.objects.get()
    assert 0 < queue.take_next().percent < 100
    assert not services.review_next_game()
    Report.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    services.review_next_game()
    assert (Report.objects.get().status, ReviewedGame.objects.first()) == ("done", first)


def test_a_match_that_keeps_failing_is_given_up_and_can_be_asked_for_again(ann, monkeypatch):
    def fail(*question):
        raise EngineError

    match = imported(ann)
    with monkeypatch.context() as patch:
        patch.setattr(reviewing, "review_steps", fail)
        patch.setattr(reviewing, "RETRY_AFTER", timedelta(seconds=-1))
        analyse_everything()
    assert Report.objects.get().status == "failed"
    services.request_report(ann, match)
    analyse_everything()
    assert Report.objects.get().status == "done"


@pytest.mark.parametrize(
    ("terms", "barred"),
    [
        ({"rules": Rules(3)}, True),
        ({"rules": Rules(3), "rated": False}, False),
        ({"rules": Rules(3, clock=TimeControl(0, 2 * 24 * 3600))}, False),
    ],
)
def test_a_live_rated_match_closes_every_door_to_the_engine(
    analysed, ann, bob, client_of, terms, barred
):
    start_match(ann, bob, **terms)
    client, problem = client_of(ann), Mistake.objects.filter(seat__player=ann).first()
    for path in (
        f"/analysis/answer/?id={OPENING.replace(':31:', ':65:')}",
        f"/practice/{problem.pk}/",
        f"/api/v1/matches/{analysed.id}/report/",
    ):
        assert client.get(path).status_code == (403 if barred else 200), path
    assert ("candidates" in client.get(f"/matches/{analysed.id}/replay/").text) is not barred


def test_the_analysis_board_answers_plays_and_the_cube(ann, client_of):
    def ask(text, who=ann):
        return client_of(who).get("/analysis/answer/", {"id": text}).json()

    assert ask("4HPwATDgc/ABMA:cInlAAAAAAAE")["plays"][0]["text"] == "8/5 6/5"
    assert ask(OPENING.replace(":31:", ":00:"))["cube"]["verdict"] == "No double"
    assert ask(OPENING.replace(":0:0:1:31:", ":1:-1:1:00:"))["cube"] is None
    assert ask(OPENING, None)["code"] == "not_authenticated"
    assert "fifteen checkers" in ask(OPENING.replace("E-C", "O-C"))["detail"]
    assert "1 to 25 points" in ask(OPENING.replace(":7:", ":99:"))["detail"]
    assert "neither an XGID" in client_of(None).get("/analysis/", {"id": "x\0"}).text


def test_with_no_engine_nothing_is_analysed_and_the_pages_say_why(ann, client_of, monkeypatch):
    monkeypatch.setenv("BGSITE_ENGINE", "none")
    match = imported(ann)
    analyse_everything()
    assert Report.objects.get().status == "queued"
    for path in ("/analysis/", "/practice/", f"/matches/{match.id}/replay/"):
        assert "apt install gnubg" in client_of(ann).get(path).text


def test_a_blunder_comes_back_until_it_is_put_right(analysed, ann, bob, client_of):
    client, dealt = client_of(ann), []
    while (response := client.get("/practice/")).status_code == 302:
        problem = services.find_problem(ann, int(response.url.split("/")[-2]))
        assert "candidates" not in client.get(response.url).text
        assert client_of(bob).get(response.url).status_code == 404
        game = analysed.report.games.get(number=problem.mistake.game).review
        judged = game.steps[problem.mistake.step - 1]
        if problem.mistake.kind == "play":
            wrong, right = map(write_play, (problem.step.moves, judged.play.candidates[0].moves))
        else:
            wrong, right = problem.step.act, judged.cube.best
        again = response.url in dealt
        verdict = client.post(response.url, {"answer": right if again else wrong}).text
        assert ("Right!" in verdict) is again
        dealt.append(response.url)
    assert len(dealt) == 2 * Mistake.objects.filter(seat__player=ann, loss__gte=0.08).count() >= 4
    assert "The next one is due on" in response.text


def ask_board(client, query):
    return client.get(f"/analysis/answer/?{query}").json()


def test_report_board_and_practice_give_a_blunder_the_same_figures(analysed, ann, client_of):
    client = client_of(ann)
    games = client.get(f"/matches/{analysed.id}/replay/").context["data"]["games"]
    mistakes = Mistake.objects.filter(seat__player=ann, kind="play", loss__gte=0.08)
    assert mistakes
    for mistake in mistakes:
        step = games[mistake.game - 1]["steps"][mistake.step - 1]
        plays = step["play"]["candidates"]
        on_board = ask_board(client, step["board_query"])["plays"]
        # The report looks less deeply at plays that are neither the best nor the one made.
        for play in json.loads(json.dumps(plays)):
            assert play in on_board or not (play["played"] or play["loss"] == 0)
        for play in on_board:
            page = client.post(f"/practice/{mistake.pk}/", {"answer": play["text"]})
            assert page.context["solution"].cost == play["loss"]
            assert ("Right!" in page.text) is (play["loss"] < 0.02)


def test_practice_judges_an_answer_that_the_report_passed_over(ann, client_of, monkeypatch):
    monkeypatch.setattr("analysis.review.SHOWN_PLAYS", 1)
    match, client = imported(ann, SHORT.replace("31: 8/5 6/5", "31: 6/3 6/5")), client_of(ann)
    services.queue_report(match, plies=0)
    analyse_everything()
    monkeypatch.undo()
    problem = f"/practice/{Mistake.objects.get(game=1, step=1).pk}/"
    for answer in ("24/20", "8/4"):
        page = client.post(problem, {"answer": answer})
        plays = ask_board(client, urlencode({"id": OPENING.replace(":7:", ":3:"), "play": answer}))
        [cost] = [play["loss"] for play in plays["plays"] if play["played"]]
        assert f"Your answer costs {cost:.3f}" in page.text


def test_the_board_opens_a_missed_double_before_the_roll(ann, client_of):
    wasted = '; [Jacoby "On"]\n'
    wasted += "0 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5  62: 24/18 13/11\n"
    match = imported(ann, wasted + "2) 66: 13/7* 13/7 7/1* 7/1  66: \n3) 21: 13/10\n Wins 1 point")
    analyse_everything()
    client = client_of(ann)
    step = client.get(f"/matches/{match.id}/replay/").context["data"]["games"][0]["steps"][-1]
    cube = ask_board(client, step["missed_double_query"])["cube"]
    assert [each["equity"] for each in cube["options"]] == [
        each["equity"] for each in step["cube"]["options"]
    ]


def test_the_board_has_no_cube_for_a_match_without_one(ann, client_of):
    cubeless = '; [CubeLimit "1"]\n' + BLUNDERING.partition("  3)")[0] + " Wins 1 point"
    match, client = imported(ann, cubeless), client_of(ann)
    analyse_everything()
    step = client.get(f"/matches/{match.id}/replay/").context["data"]["games"][0]["steps"][0]
    best = ask_board(client, step["board_query"])["plays"][0]
    assert best["equity"] == step["play"]["candidates"][0]["equity"]
    assert ask_board(client, step["board_query"].replace("%3A31%3A", "%3A00%3A"))["cube"] is None


def test_a_review_of_a_match_that_was_replaced_meanwhile_is_dropped(ann, monkeypatch):
    def replaced_midway(*question):
        monkeypatch.undo()
        imported(ann)
        services.queue_finished_matches()
        return reviewing.review_steps(*question)

    imported(ann, SHORT.partition("  2) 44")[0])
    services.queue_finished_matches()
    services.review_next_game()
    monkeypatch.setattr(reviewing, "review_steps", replaced_midway)
    analyse_everything()
    assert Report.objects.get().status == "done"


def test_an_illegal_answer_is_not_a_try(analysed, ann, client_of):
    for mistake in Mistake.objects.filter(seat__player=ann):
        assert (
            client_of(ann).post(f"/practice/{mistake.pk}/", {"answer": "24/1"}).status_code == 400
        )
    assert not Mistake.objects.filter(tries__gt=0).exists()


@pytest.mark.embedded_only
def test_celery_finishes_a_report_after_a_restart(own_site, tmp_path):
    person = own_site.person()
    (tmp_path / "m.mat").write_text(SHORT.replace("Ann", person.name))
    assert (
        own_site.command("import_matches", "--owner", person.name, tmp_path / "m.mat").returncode
        == 0
    )
    [match] = person.get("matches/")["results"]
    path = f"matches/{match['id']}/report/"
    person.post(path)
    own_site.restart(signal.SIGKILL)
    wait_for(lambda: person.api.get(path).json()["status"] == "done", 120, "the report")
    assert person.get(path)["blunders"][1] >= 2
