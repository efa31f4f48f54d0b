"""A large event is written in short steps, any of which may be the last before a crash."""

import gc
from random import Random
from unittest.mock import Mock

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, connections
from django.test import RequestFactory

from activity.models import Notification
from clubs import services as clubs
from games import services as games
from games.engine import Kind
from tournaments import audit, services
from tournaments.models import Pairing, Tournament
from tournaments.services import introductions, legs, progress, reconciling, state, upkeep

from .desk import call, in_days


def crash():
    raise SystemExit


@pytest.mark.parametrize("format_", ["round_robin", "groups"])
def test_a_start_that_is_cut_short_can_be_read_and_is_then_completed(
    format_, event, client, monkeypatch
):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(progress, "_NEW_AT_ONCE", 5)
        patch.setattr(progress, "pause", crash)
        event(format_, list("ABCDEFGH"))
    path = f"tournaments/{Tournament.objects.get().pk}/"
    assert len(call(client, path, method="get")["pairings"]) == Pairing.objects.count() == 5
    assert client.get(f"/{path}").status_code == 200
    upkeep.pull_results()
    pairings = call(client, path, method="get")["pairings"]
    assert len(pairings) == {"round_robin": 28, "groups": 15}[format_]


def test_a_worker_leaves_alone_a_league_that_is_being_laid_out(event, monkeypatch):
    steps = []

    def look_in():
        steps.append(Pairing.objects.count())
        upkeep.pull_results()
        assert Pairing.objects.filter(paired_at=None).count() == steps[-1]

    monkeypatch.setattr(progress, "_NEW_AT_ONCE", 5)
    monkeypatch.setattr(progress, "pause", lambda: steps or look_in())
    event("round_robin", list("ABCDEF"), deadline=in_days(3))
    assert steps == [5]
    assert Pairing.objects.exclude(paired_at=None).count() == 15


def test_a_second_worker_leaves_the_introductions_to_the_one_that_is_making_them(
    event, monkeypatch
):
    steps = []

    def look_in():
        steps.append(Pairing.objects.filter(paired_at=None).count())
        upkeep.pull_results()
        assert Pairing.objects.filter(paired_at=None).count() == steps[-1]

    monkeypatch.setattr(introductions, "_DATED_AT_ONCE", 5)
    monkeypatch.setattr(introductions, "_TOLD_AT_ONCE", 6)
    monkeypatch.setattr(introductions, "pause", look_in)
    event("round_robin", list("ABCDEF"), deadline=in_days(3))
    assert steps == [15, 10, 5, 0]


def test_a_large_leagues_introductions_are_left_to_a_worker_and_made_once(
    event, club, ann, monkeypatch
):
    def crash_once_some_are_dated():
        if Pairing.objects.exclude(paired_at=None).exists():
            crash()

    monkeypatch.setattr(progress, "_NEW_FOR_A_REQUEST", 10)
    monkeypatch.setattr(introductions, "_DATED_AT_ONCE", 5)
    clubs.join(club, ann)
    event("round_robin", [ann, *"BCDEF"], deadline=in_days(3))
    assert Pairing.objects.filter(paired_at=None).count() == 15
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(introductions, "pause", crash_once_some_are_dated)
        upkeep.pull_results()
    told = ann.notifications.get(fact__kind="entry.paired")
    upkeep.pull_results()
    assert not Pairing.objects.filter(paired_at=None).exists()
    assert ann.notifications.get(fact__kind="entry.paired") == told
    assert told.fact.data["matches"] == 5


def test_a_new_deadline_and_an_announcement_lay_nothing_out_under_the_lock(event, monkeypatch):
    desk = event("round_robin", list("ABCD"), deadline=in_days(3))
    monkeypatch.setattr(reconciling, "differences", crash)
    call(desk.api, f"tournaments/{desk.id}/", method="patch", deadline=in_days(9))
    desk.do("announcements", text="A week more")
    monkeypatch.undo()
    assert not desk.model.layout_due


@pytest.fixture
def league(event, monkeypatch, ann, bob, cyd):
    """Taken for a large one. Reading the whole of it under its lock is a failure."""

    def read_rows(which):
        assert isinstance(which, list) or len(connection.atomic_blocks) == outside
        return read(which)

    desk = event("round_robin", [ann, bob, cyd, *"DEF"], deadline=in_days(3))
    read, outside = state.read_rows, len(connection.atomic_blocks)
    monkeypatch.setattr(state, "_MOST_READ_WHOLE", 5)
    monkeypatch.setattr(state, "read_rows", read_rows)
    return desk


def test_rulings_in_a_large_league_read_only_their_players_matches_under_the_lock(
    league, posts_checked
):
    league.beat("D", "E")
    league.rule("DE", "correct", winner="E")
    assert league.pairing(*"DE")["winner"] == "E"
    league.rule("DE", "void", replay=True, confirm=True)
    league.rule("DF", "forfeit", player="F")
    league.rule("EF", "put-off")
    assert [league.pairing(*pair)["status"] for pair in ("DE", "DF")] == ["ready", "finished"]
    league.entry("E", "withdraw", confirm=True)
    assert league.pairing(*"DE")["status"] == "void"
    league.entry("E", "reinstate")
    league.entry("E", "substitute", guest="G")
    league.do("pause", reason="Lunch")
    assert league.pairing(*"DG")["status"] == "ready"
    assert not league.model.layout_due


def test_rulings_on_a_large_league_that_never_stands_still_do_not_lay_it_out_either(
    league, monkeypatch, posts_checked
):
    with monkeypatch.context() as patch:
        patch.setattr(progress, "_TRIES", 0)
        league.rule("DF", "forfeit", player="F")
        league.entry("E", "withdraw", confirm=True)
        assert league.model.layout_due
    upkeep.pull_results()
    assert [league.pairing(*pair)["status"] for pair in ("DF", "DE")] == ["finished", "void"]
    assert not league.model.layout_due


def test_a_ruling_in_a_large_league_still_asks_before_it_calls_a_match_off(league, ann, bob):
    pairing = Pairing.objects.get(pk=league.pairing_id([ann, bob]))
    match = legs.new_leg(pairing, online=True).match
    for player in (ann, bob):
        games.act(match.pk, player, Kind.READY)
    refusal = league.rule([ann, bob], "forfeit", 409, player="bob")
    assert "is in play, and will be called off" in refusal["detail"]
    assert league.pairing(ann, bob)["status"] == "playing"
    league.rule([ann, bob], "forfeit", player="bob", confirm=True)
    match.refresh_from_db()
    assert match.status == "cancelled"


def test_a_ruling_that_ends_a_large_league_is_followed_up_after_a_crash(league, monkeypatch):
    for name in ("ann", "bob", "cyd", "D"):
        league.entry(name, "withdraw", confirm=True)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(progress, "follow_up", lambda tournament: crash())
        league.rule("EF", "forfeit", player="F")
    assert league.model.is_running
    upkeep.pull_results()
    assert league.model.is_finished


def test_each_player_gets_one_line_when_somebody_leaves_a_league_or_comes_back(league, ann, bob):
    def lines(player):
        new = player.notifications.filter(pk__gt=newest).order_by("pk")
        return [each.fact.notice.line_for(player) for each in new]

    newest = Notification.objects.latest("pk").pk
    league.entry(ann, "withdraw", confirm=True)
    assert lines(bob) == ["Club night: ann has left, and their matches count for nobody."]
    newest = Notification.objects.latest("pk").pk
    league.entry(ann, "reinstate")
    assert lines(ann)[1:] == ["Club night: you play F, E, D, cyd, bob. Agree a time with each."]
    [line] = lines(bob)
    assert "you play ann" in line


@pytest.mark.parametrize(
    ("format_", "options"),
    [
        ("knockout", {"third_place": True}),
        ("double_elimination", {}),
        ("consolation", {}),
        ("consolation", {"progressive": False, "last_chance": True}),
    ],
)
def test_most_results_in_a_bracket_lay_nothing_out_and_all_store_what_that_would(
    format_, options, event, director, monkeypatch
):
    tournament = event(format_, [f"P{n}" for n in range(13)], **options).model
    monkeypatch.setattr(progress, "reconcile", spy := Mock(wraps=progress.reconcile))
    rng, results = Random(1), 0
    while ready := list(tournament.pairings.filter(state="ready").with_players()):
        pairing = rng.choice(ready)
        services.submit_result(director, pairing, winner=rng.choice(pairing.sides))
        assert not list(audit.disagreements())
        results += 1
    assert 0 < spy.call_count < results * 0.6


@pytest.mark.parametrize("path", ["/api/v1/tournaments/{}/", "/tournaments/{}/console/"])
def test_what_an_answer_leaves_for_the_collector_does_not_grow_with_it(
    path, event, client_of, director, monkeypatch
):
    def garbage(players):
        address = path.format(event("round_robin", [f"P{n}" for n in range(players)]).id)
        environ = RequestFactory().get(address, HTTP_COOKIE=cookie).environ
        for __ in range(2):
            gc.collect(1), gc.freeze()
            b"".join(handler(dict(environ), lambda *started: statuses.append(started[0])))
        return gc.collect()

    # The test client would keep the answer in cycles of its own.
    handler, statuses = WSGIHandler(), []
    cookie = f"sessionid={client_of(director).cookies['sessionid'].value}"
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    try:
        assert garbage(20) < garbage(4) + 100
    finally:
        gc.unfreeze()
    assert set(statuses) == {"200 OK"}
