"""Reviews, events for people only, complaints, bans and struck wins."""

from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.services import make_first_administrator
from analysis.models import Conduct
from clubs import services as clubs
from fair_play import reviews
from games import services as games
from games.engine import Kind, Position, legal_plays
from games.formats import read_match
from games.models import Match
from games.transcripts import thinking_times
from tests.analysis.engines import needs_engine
from tests.analysis.test_reports import analyse_everything
from tests.support.playing import reloaded, start_match, take_turn, win
from tests.tournaments.desk import call, ratings_table
from tournaments.models import Tournament
from tournaments.services import upkeep


@pytest.fixture
def moderator(person):
    player = person("mod")
    make_first_administrator(player.user)
    return player


def begun(desk, *players):
    match = Match.objects.get(leg__pairing__tournament=desk.id)
    for player in players:
        games.act(match.id, player, Kind.READY)
    return reloaded(match)


def send_turn(match, clients):
    """Whoever is to act rolls or plays through their client."""
    state = clients[0].get(f"/api/v1/matches/{match.id}/").json()
    body = {"action": "roll", "decision": state["decision"]}
    if state["dice"]:
        play = legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))[0]
        body |= {"action": "play", "play": str(play)}
    client = clients[state["players"].index(state["to_act"])]
    return client.post(f"/api/v1/matches/{match.id}/actions/", body, format="json")


def told(player, kind):
    return player.notifications.filter(fact__kind=kind).exists()


def test_a_people_only_event_takes_no_move_by_token(event, ann, bob, api_of, client_of):
    match = begun(event(field=[ann, bob], people_only=True), ann, bob)
    tokens, pages = ([make(each) for each in match.players] for make in (api_of, client_of))
    for __ in ("play", "roll"):
        refused = send_turn(match, tokens)
        assert (refused.status_code, refused.json()["code"]) == (403, "people_only")
        assert send_turn(match, pages).status_code == 200
    call(api_of(ann), f"matches/{match.id}/actions/", action="resign")
    assert not games.rematch(ann, match.id).state.rules.people_only


def test_people_only_is_ticked_in_the_form_and_off_in_the_api(event, club, director, client_of):
    earlier = event()
    assert earlier.state["people_only"] is False
    for query, ticked in (("", True), (f"?copy={earlier.id}", False)):
        page = client_of(director).get(f"/clubs/{club.slug}/tournaments/new/{query}")
        assert page.context["form"]["people_only"].value() is ticked


@needs_engine
def test_a_director_sees_who_played_by_token(event, director, ann, bob, api_of, client_of):
    desk = event(field=[ann, bob])
    match = begun(desk, ann, bob)
    clients = [api_of(each) if each == ann else client_of(each) for each in match.players]
    for __ in range(7):
        send_turn(match, clients)
    games.act(match.id, bob, Kind.RESIGN)
    assert "One match has not" in client_of(director).get(f"/tournaments/{desk.id}/fair-play/").text
    analyse_everything()
    first, second = call(api_of(director), f"tournaments/{desk.id}/fair-play/", method="get")[
        "results"
    ]
    assert (first["player"], first["by_page"], second["by_token"]) == ("ann", 0, 0)
    assert first["by_token"] + second["by_page"] == 7
    [row] = first["matches"]
    assert row["match"] == match.id and row["hard_plays"] + row["other_plays"] <= row["decisions"]
    assert (first["marked"], first["usual_is_own"]) == (False, False)
    assert "used a token" in client_of(director).get(f"/tournaments/{desk.id}/fair-play/").text
    files = api_of(director).get(f"/api/v1/tournaments/{desk.id}/matches.zip").getvalue()
    with ZipFile(BytesIO(files)) as archive:
        assert [read_match(archive.read(name)).match_id for name in archive.namelist()] == [
            match.id
        ]


def test_thinking_time_runs_from_the_roll_to_the_play(ann, bob, monkeypatch):
    match, now = start_match(ann, bob), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    for seconds in (1, 0.5, 1.25):
        now += timedelta(seconds=seconds)
        take_turn(match)
    times = thinking_times(match)
    assert (list(times), times[0, 1]) == ([(0, 0), (0, 1)], 1.25)


@needs_engine
def test_a_moderator_sees_the_latest_matches_beside_the_rest(
    moderator, ann, bob, client_of, monkeypatch
):
    matches = [win(ann, bob, private=number == 6) for number in range(7)]
    win(ann, bob, private=True, rated=False)
    analyse_everything()
    ordinary = {"decisions": 200, "loss": 4, "squared_loss": 0.3, "hard": 60, "hard_right": 30}
    times = {"hard_plays": 9, "easy_plays": 9, "hard_seconds": 6, "easy_seconds": 3, "by_page": 9}
    Conduct.objects.update(**ordinary, **times)
    assert not reviews.review_player(moderator.user, ann, 5).comparison.is_marked
    advised = Conduct.objects.filter(seat__match__in=matches[2:], seat__player=ann)
    advised.update(hard_right=55, hard_seconds=30)
    monkeypatch.setattr(reviews, "LEAST_SEATS", 10)
    review = reviews.review_player(moderator.user, ann, 5)
    assert (review.comparison.is_marked, review.comparison.usual.decisions) == (True, 400)
    assert review.matches[0].time_chance == 0.75
    page = client_of(moderator).get("/manage/people/ann/fair-play/").text
    assert "unusually good" in page and matches[5].id in page and matches[6].id not in page
    assert reloaded(matches[5]).result.rated, "A mark changes nothing."


def test_a_complaint_reaches_the_directors_but_not_one_whom_it_is_about(
    event, club, director, ann, bob, api_of, client_of
):
    clubs.join(club, bob)
    clubs.set_role(director, club, bob, "director")
    desk = event(field=[ann, bob])
    match = begun(desk, ann, bob)
    pairing = client_of(ann).get(match.leg.pairing.get_absolute_url())
    assert f"/players/bob/report/?match={match.id}" in pairing.text
    client_of(ann).post("/players/bob/report/", {"text": "Too good", "match": match.id})
    path = f"tournaments/{desk.id}/complaints/"
    [found] = call(api_of(director), path, method="get")["results"]
    assert (found["reporter"], found["player"], found["match"]) == ("ann", "bob", match.id)
    assert call(api_of(bob), path, method="get")["results"] == []
    assert [told(each, "fair_play.match_reported") for each in (director, bob)] == [True, False]
    call(api_of(bob), f"{path}{found['id']}/close/", 404)
    call(api_of(director), f"{path}{found['id']}/close/")
    assert call(api_of(director), path, method="get")["results"] == []
    assert bob.complaints.get().closed_by is None, "The moderators still have it."


def test_a_ban_keeps_somebody_out_of_the_club_and_its_events(event, club, director, ann, api_of):
    clubs.join(club, ann)
    desk, bans = event(access="anyone"), f"clubs/{club.slug}/bans/"
    call(api_of(ann), f"tournaments/{desk.id}/entries/", player="ann")
    call(api_of(director), bans, player="ann")
    assert not clubs.membership_of(club, ann) and told(ann, "club.banned")
    assert not Tournament.objects.get().entries.filter(status="entered")
    club.refresh_from_db()
    call(api_of(ann), f"clubs/{club.slug}/members/", 403, player="ann", invitation=club.invitation)
    call(api_of(ann), f"tournaments/{desk.id}/entries/", 403, player="ann")
    call(api_of(director), f"clubs/{club.slug}/members/", 409, player="ann")
    call(api_of(director), bans, 403, player="dora")
    call(api_of(director), f"{bans}ann/", method="delete")
    call(api_of(ann), f"tournaments/{desk.id}/entries/", player="ann")


def test_striking_wins_returns_the_points_and_can_be_undone(
    event, club, moderator, ann, bob, cyd, api_of
):
    win(cyd, ann, 5)
    before = ratings_table()
    win(ann, cyd, 3)
    desk = event(field=[ann, bob])
    games.act(begun(desk, ann, bob).id, bob, Kind.RESIGN)
    upkeep.pull_results()
    cheated, in_club = ratings_table(), ratings_table(club)

    call(api_of(moderator), "players/ann/strike/", 409, reason="Engine")
    struck = call(api_of(moderator), "players/ann/strike/", reason="Engine", confirm=True)
    upkeep.pull_results()
    assert (struck["matches"], ratings_table(), ratings_table(club)) == (2, before, {})
    assert desk.state["pairings"][0]["winner"] == "ann"
    assert told(bob, "fair_play.points_returned") and told(ann, "fair_play.wins_struck")

    call(api_of(moderator), "players/ann/strike/", method="delete")
    upkeep.pull_results()
    assert (ratings_table(), ratings_table(club)) == (cheated, in_club)
