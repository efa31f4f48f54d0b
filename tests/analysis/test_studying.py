"""Weaknesses, the list of mistakes, spaced repetition, collections and diagrams."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.utils import timezone
from PIL import Image

from analysis import services, weaknesses
from analysis.evaluator import Stakes
from analysis.kinds import kind_of_position, kind_of_score
from analysis.models import Breakdown, Collection, Mistake, Report, ReviewedGame
from analysis.queries import tallies_of
from analysis.review import GameReview
from analysis.services import collections
from analysis.weaknesses import Figures, Line
from clubs import services as clubs
from games.engine import Position
from games.formats import Diagram
from games.formats.packing import pack
from tests.analysis.engines import LAST_ROLL, needs_engine, position
from tests.analysis.test_reports import BLUNDERING, OPENING, analyse_everything
from tests.imports.files import imported
from tests.support.playing import start_match

pytestmark = needs_engine

HOME_BOARD = {6: 3, 5: 2, 4: 2}


@pytest.fixture
def analysed(ann):
    match = imported(ann, BLUNDERING)
    analyse_everything()
    return match


@pytest.mark.parametrize(
    "kind, found",
    {
        "opening": Position.initial(),
        "bear_off": LAST_ROLL,
        "race": position({10: 1}, {3: 2}),
        "late_contact": position({6: 5, 5: 5}, {24: 2, 6: 13}),
        "back_game": position({24: 2, 22: 2, 13: 5, 8: 3, 6: 3}, {13: 2, 8: 4, 6: 5, 5: 4}),
        "blitz": position({24: 2, 13: 3, 8: 3, 6: 3, 3: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5}),
        "holding_game": position({20: 2, 13: 2, 8: 4, **HOME_BOARD}, {13: 3, 8: 5, 6: 5, 4: 2}),
        "prime": position({24: 2, 8: 4, 7: 2, **HOME_BOARD}, {23: 2, 9: 4, 8: 2, **HOME_BOARD}),
    }.items(),
)
def test_kinds_of_position(kind, found):
    assert kind_of_position(found) == kind


def test_kinds_of_score():
    scores = [(5, 5), (3, 5), (5, 3), (4, 1), (1, 1), None]
    assert [kind_of_score(Stakes(away=away)) for away in scores] == [
        *("level", "leading", "trailing", "post_crawford", "double_match_point", "unlimited")
    ]
    assert kind_of_score(Stakes(away=(4, 1), crawford=True)) == "crawford"


def test_weaknesses_add_up_and_need_enough_decisions(analysed, ann, api_of, monkeypatch):
    path, tally = "/api/v1/players/ann/weaknesses/", tallies_of(analysed)[0]
    found = api_of(ann).get(path).json()
    assert (found["pr"], found["decisions"]) == (pytest.approx(tally.pr), tally.decisions)
    assert found["by_position"] == found["by_score"] == []
    monkeypatch.setattr(weaknesses, "ENOUGH", 1)
    found = api_of(ann).get(path).json()
    for lines in (found["by_position"], found["by_score"], found["by_decision"]):
        assert sum(line["decisions"] for line in lines) == tally.decisions
        pooled = sum(line["pr"] * line["decisions"] for line in lines) / tally.decisions
        assert pooled == pytest.approx(tally.pr)
    assert api_of(None).get(path).json()["decisions"] == 0, "An import is private."


def test_each_line_leads_to_its_positions(analysed, ann, client_of, monkeypatch):
    monkeypatch.setattr(weaknesses, "ENOUGH", 1)
    client, query = client_of(ann), "?size=all&order=loss&position_kind=opening"
    assert query.replace("&", "&amp;") in client.get("/players/ann/weaknesses/").text
    listed = client.get(f"/mistakes/{query}").context["page"].items
    assert listed and {each.position_kind for each in listed} == {"opening"}
    assert client.get(f"/practice/{query}").url.endswith(query)
    assert not client.get("/mistakes/?position_kind=back_game").context["page"].items
    assert client.get("/api/v1/mistakes/?kind=nonsense").status_code == 400


def test_a_trend_must_be_more_than_chance():
    def trend(earlier, recent, count):
        halves = (Figures(count, mean * count, 0.08 * mean * count) for mean in (earlier, recent))
        return Line("", "", "", *halves).trend

    assert [trend(0.02, 0.01, count) for count in (49, 60, 600)] == [None, "steady", "better"]
    assert trend(0.01, 0.02, 600) == "worse"


def test_an_old_report_is_sorted_and_keeps_its_practice(analysed):
    before = sorted(Mistake.objects.values_list("pk", "position", "position_kind"))
    Mistake.objects.update(position="", position_kind="", tries=3)
    Breakdown.objects.all().delete()
    Report.objects.update(summarised=False)
    assert services.summarise_old_report() and not services.summarise_old_report()
    assert (
        sorted(Mistake.objects.filter(tries=3).values_list("pk", "position", "position_kind"))
        == before
    )
    assert Breakdown.objects.exists()


def test_the_reports_best_play_is_right_though_a_fuller_search_disagrees(analysed, ann, client_of):
    game = ReviewedGame.objects.get(report=analysed.pk, number=1)
    first, *others = game.review.steps
    runner_up = first.play.candidates[1]
    first = replace(first, play=replace(first.play, candidates=first.play.candidates[1:]))
    path = f"/practice/{Mistake.objects.get(game=1, step=1).pk}/"
    answer = {"answer": " ".join(f"{start}/{end}" for start, end, *__ in runner_up.moves)}
    assert "Not this time" in client_of(ann).post(path, answer).text
    game.packed = pack(GameReview((first, *others)))
    game.save()
    page = client_of(ann).post(path, answer).text
    assert "Right!" in page and "That is the report’s choice" in page


def test_a_mistake_stays_away_longer_each_time_it_is_right(analysed, ann, api_of, monkeypatch):
    mistakes, api = Mistake.objects.filter(game=1, step=1), api_of(ann)
    now, gaps = timezone.now(), []
    monkeypatch.setattr(timezone, "now", lambda: now)
    for answer in ("8/5 6/5", "8/5 6/5", "8/5 6/5", "6/2"):
        assert services.next_problem(mistakes)
        found = api.post(f"/api/v1/mistakes/{mistakes.get().pk}/answer/", {"answer": answer}).json()
        assert (services.next_problem(mistakes) is None) is found["right"]
        gaps.append(mistakes.get().due_at - now)
        now += gaps[-1]
    assert timedelta(days=1) <= gaps[0] < gaps[1] < gaps[2]
    assert gaps[3] == timedelta(minutes=10)


def test_a_collection_is_private_until_it_is_shared_with_a_club(ann, bob, cyd, api_of):
    club = clubs.create_club(bob, "Club")
    clubs.join(club, ann, club.invitation)
    made = api_of(ann).post("/api/v1/collections/", {"name": "Set"}).json()
    path = f"/api/v1/collections/{made['id']}/"
    for note in ("First", "Second"):
        api_of(ann).post(f"{path}positions/", {"position": OPENING, "note": note})

    def readers():
        return [each for each in (ann, bob, cyd) if Collection.objects.visible_to(each)]

    assert readers() == [ann]
    assert api_of(ann).patch(path, {"club": club.slug}).json()["name"] == "Set"
    assert readers() == [ann, bob]
    [saved] = api_of(bob).get(f"{path}positions/").json()["results"]
    assert (saved["position"], saved["note"]) == (OPENING, "Second")
    ann.memberships.all().delete()
    assert readers() == [ann]


def test_a_quiz_asks_what_can_be_decided_and_keeps_the_score(ann, bob, client_of):
    collection = collections.create_collection(ann, "Set")
    for diagram in (Diagram(dice=(3, 1)), Diagram(cube_limit=1), Diagram(LAST_ROLL, doubled=True)):
        collections.save_position(ann, collection, diagram, "My note")
    client, path = client_of(ann), f"/collections/{collection.pk}/quiz/"
    assert "My note" not in client.get(path).text
    page = client.post(path, {"answer": "8/5 6/5"})
    assert "My note" in page.text and "?done=1&amp;right=1" in page.text
    assert "Not this time" in client.post(f"{path}?done=1&right=1", {"answer": "pass"}).text
    assert "You got 1 of 2 right" in client.get(f"{path}?done=2&right=1").text
    start_match(ann, bob)
    for closed in (client.post(path, {"answer": "6/2"}), client.get("/api/v1/mistakes/")):
        assert closed.status_code == 403


def test_a_diagram_downloads_as_svg_and_png(db, client_of):
    get = client_of(None).get
    svg = ElementTree.fromstring(get("/analysis/diagram.svg", {"id": OPENING}).content)
    assert sum(each.get("r") == "18" for each in svg) == 30
    image = Image.open(BytesIO(get("/analysis/diagram.png", {"id": OPENING}).content))
    # The foot of each player's 6-point.
    assert (image.getpixel((720, 892)), image.getpixel((720, 148))) == (
        (251, 245, 230),
        (42, 34, 32),
    )
    assert get("/analysis/diagram.png", {"id": "nonsense"}).status_code == 400
