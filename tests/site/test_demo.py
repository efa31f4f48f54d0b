"""The demo beside real people. The whole of it is built, crawled and removed in test_crawl.py."""

from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import presence
from accounts import services as accounts
from accounts.models import Player
from analysis.evaluator import engine_installed
from analysis.models import Report
from bgsite.demo import building, playing, programme, tasks
from bgsite.demo.models import Demo
from clubs import services as clubs
from clubs.models import Club
from games import services as games
from games.engine import Kind, Rules
from games.models import Match, RollTally
from games.services.roll_tallies import tally_rolls
from players.statistics import performance
from ratings.models import Ledger
from ratings.queries import rating_of
from ratings.services import pull_results
from tests.support.playing import reloaded, start_match, take_turn, win
from tournaments import services as tournaments
from tournaments.fields import add_named
from tournaments.models import Tournament

pytestmark = pytest.mark.skipif(
    not engine_installed(), reason="neither Open Sage nor GNU Backgammon is here"
)


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def rows():
    models = set(apps.get_models()) - {Ledger}  # A lock, made when first needed.
    counts = {model._meta.label: model._base_manager.count() for model in models}
    return {label: count for label, count in counts.items() if count}


def stand_in(name):
    return accounts.require_player(f"demo-{name}")


def remove():
    said = run("demo", "--remove")
    assert "all agree" in run("check_data")
    return said


@pytest.fixture
def small(db, monkeypatch):
    """Leaves out of the programme the parts in which matches are played."""
    monkeypatch.setattr(building, "_HEAD_START", 1)
    monkeypatch.setattr(programme.Programme, "parts", lambda self: [(self._to_come, 0)])


@pytest.fixture
def demo(small):
    run("demo")
    return Demo.objects.get()


@pytest.fixture
def admin(ann):
    accounts.make_first_administrator(ann.user)
    return ann


def test_it_is_added_once_and_leaves_no_trace(small):
    before = rows()
    assert "Added Demo Club" in run("demo")
    added = rows()
    assert "already at /clubs/demo-club/" in run("demo")
    assert rows() == added
    assert remove() == "The demo has been removed.\n"
    assert rows() == before
    with pytest.raises(CommandError, match="no demo to remove"):
        remove()


def test_it_goes_round_names_that_are_taken(small, person):
    amber = person("demo-amber")
    own = clubs.create_club(amber, "Demo Club")
    before = rows()
    run("demo")
    assert Demo.objects.get().club.slug == "demo-club-2"
    assert stand_in("amber2").automated
    remove()
    assert rows() == before
    assert Club.objects.get() == own
    assert not stand_in("amber").automated


def test_an_interrupted_demo_starts_again_or_is_removed(small, monkeypatch):
    def interrupt(demo):
        raise KeyboardInterrupt

    before = rows()
    for recover in (remove, lambda: run("demo")):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(playing, "restock", interrupt)
            run("demo")
        assert Demo.objects.get().was_interrupted
        recover()
    assert Demo.objects.get().is_ready
    assert Club.objects.get().slug == "demo-club"
    remove()
    assert rows() == before


def test_one_process_builds_it_at_a_time(small):
    building.begin()
    with pytest.raises(CommandError, match="another process"):
        run("demo")
    with pytest.raises(CommandError, match="being made"):
        remove()
    Demo.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    assert "Added" in run("demo")


def test_the_button_makes_its_presser_a_director_with_a_match_to_study(small, admin, client_of):
    client = client_of(admin)
    before = rows()
    assert "Waiting to start" in client.post("/manage/demo/", {"do": "add"}, follow=True).text
    tasks.build()
    assert "Study an imported match" in client.get("/manage/demo/").text
    assert clubs.directs(Demo.objects.get().club, admin)
    report = Report.objects.get(match__seats__player=admin)
    assert (report.status, report.plies) == ("done", 1)
    assert "up to 1-ply" in client.get(f"/matches/{report.pk}/replay/").text
    assert client.get("/practice/").status_code == 302
    assert not performance(admin.seats.all())[0].decisions
    Match.objects.update(tutored=False)  # As the first release left it.
    assert performance(admin.seats.all())[0].decisions
    import_module("bgsite.demo.migrations.0002_samples_count_in_no_pr").leave_out_of_pr(apps, None)
    assert not performance(admin.seats.all())[0].decisions

    event = Tournament.objects.get(name="Demo Open")
    tournaments.enter(admin, event)
    tournaments.start(admin, event)
    start_match(admin, stand_in("amber"), rated=False)
    removal = {"do": "remove", "mine": "on"}
    assert "has been removed" in client.post("/manage/demo/", removal, follow=True).text
    assert rows() == before


def test_the_live_match_goes_on_only_while_it_is_watched(demo):
    match = playing.exhibition()
    tasks.tend()
    assert reloaded(match).sequence == match.sequence
    presence.arrive(None, match.topic)
    tasks.tend()
    assert reloaded(match).sequence > match.sequence


def test_stand_ins_play_whoever_takes_their_challenge_and_post_another(demo, bob):
    offer = playing.open_challenge()
    match = games.accept_open_challenge(bob, offer.id)
    games.act(match.id, bob, Kind.READY)
    tasks.tend()
    while reloaded(match).to_act == bob:
        take_turn(match)
    tasks.tend()
    assert reloaded(match).state.game.turns >= 2
    assert playing.open_challenge() not in (None, offer)

    assert "rest on them: 1." in remove()
    assert reloaded(match).status == "cancelled"
    assert [player.name for player in reloaded(match).players] == ["demo-hazel", "bob"]
    assert not accounts.find_player("demo-hazel")


def test_stand_ins_decline_rated_challenges(demo, bob):
    match = games.challenge(bob, stand_in("rowan"), Rules(1), rated=True)
    tasks.tend()
    assert reloaded(match).status == "cancelled"
    assert "unrated matches only" in bob.notifications.get().text
    remove()
    assert not Match.objects.exists()


def test_joining_its_club_and_entering_its_event_keeps_nothing(small, bob):
    before = rows()
    run("demo")
    clubs.join(Club.objects.get(), bob)
    add_named(stand_in("amber"), Tournament.objects.get(name="Demo Open"), player="bob")
    remove()
    assert rows() == before


def test_a_real_rating_keeps_the_matches_that_it_rests_on(demo, bob, cyd):
    amber, birch, cedar, rowan = map(stand_in, ("amber", "birch", "cedar", "rowan"))
    kept = [win(cyd, bob), win(birch, cedar), win(amber, birch), win(bob, amber)]
    tally_rolls()
    tallied = RollTally.objects.get(player=None).counts
    win(cedar, rowan), win(amber, rowan)
    pull_results(), tally_rolls()
    rating = rating_of(bob).value
    assert "rest on them: 3." in remove()
    assert set(Match.objects.all()) == set(kept)
    assert rating_of(bob).value == rating
    assert RollTally.objects.get(player=None).counts == tallied
    assert not Club.objects.exists()


def test_an_event_with_real_players_stays_with_the_club(demo, admin, bob):
    building.include(admin.user)
    event = tournaments.create_tournament(admin, demo.club, name="Ours", format="round_robin")
    for name in ("ann", "bob", "demo-amber"):
        add_named(admin, event, player=name)
    tournaments.start(admin, event)
    assert "Demo Club stays" in remove()
    assert Tournament.objects.get() == event
    assert list(demo.club.memberships.values_list("player__name", "role")) == [("ann", "owner")]
    assert dict(event.members.values_list("player__name", "entry__status")) == {
        "ann": "entered",
        "bob": "entered",
        "demo-amber": "withdrawn",
    }
    assert event.pairings.get(state="ready").legs.get().match.status == "waiting"


def test_real_guests_keep_the_club_and_other_clubs_keep_their_events(demo, admin, bob):
    guest = clubs.add_guest(demo.club, "Gil").player
    theirs = tournaments.create_tournament(bob, clubs.create_club(bob, "Bob's"), name="Theirs")
    add_named(bob, theirs, player="demo-amber")
    friendly = start_match(admin, bob)
    remove()
    assert Tournament.objects.get() == theirs
    assert not theirs.entries.exists()
    assert {member.player for member in demo.club.memberships.all()} == {guest, admin}
    assert reloaded(friendly).status == "playing"
    assert not Player.objects.filter(name__contains="demo").exists()
