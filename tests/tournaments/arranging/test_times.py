"""Offering, agreeing and keeping a time."""

import pytest

from clubs import services as clubs
from games import services as games
from games.engine import Kind
from games.models import Match, Result
from tests.tournaments.arranging.weeks import at, written
from tests.tournaments.desk import call
from tests.tournaments.outputs import form, inbox


def test_an_agreed_time_brings_two_reminders_and_then_the_match(
    cup, arrange, clock, api_of, ann, bob
):
    call(api_of(ann), "me/availability/", method="patch", time_zone="Asia/Tokyo")
    assert arrange(cup, ann, bob, 3)["scheduled_at"] == written(at(3))
    assert "Club night: bob has agreed to play you on Fri 21 Mar, 04:00 JST." in inbox(ann)
    heard = []
    for when in [(1, 23), (2, 0, 1), (2, 23), (3, 0, -15), (3, 0, -1), (3,)]:
        ann.notifications.all().delete()
        clock.to(*when)
        heard.append(list(ann.notifications.values_list("fact__kind", flat=True)))
    assert heard == [[], ["pairing.reminder"], [], ["pairing.starting_soon"], [], ["match.ready"]]
    assert Match.objects.get().deadline == at(3, 0, 20)


def test_a_time_is_moved_only_by_consent(cup, arrange, do, clock, ann, bob):
    arrange(cup, ann, bob, 2)
    assert do(bob, cup, "propose", times=[written(at(4))])["scheduled_at"] == written(at(2))
    do(bob, cup, "agree", 409, time=written(at(4)))
    assert do(ann, cup, "agree", time=written(at(4)))["scheduled_at"] == written(at(4))
    do(bob, cup, "agree", 409, time=written(at(2)))
    clock.to(2)
    assert not Match.objects.exists()


@pytest.mark.parametrize("times", [[], [at(-1)], [at(1), at(7, 1)], [at(1)] * 11])
def test_times_must_be_a_few_and_before_the_deadline(times, cup, do, ann):
    do(ann, cup, "propose", 400, times=list(map(written, times)))


def test_times_that_are_taken_back_cannot_be_agreed_and_leave_the_inbox(cup, do, ann, bob):
    do(ann, cup, "propose", times=[written(at(1))])
    assert "ann offers times" in inbox(bob)[0]
    do(ann, cup, "take-back-times")
    do(bob, cup, "agree", 409, time=written(at(1)))
    assert "offers" not in " ".join(inbox(bob))


def test_a_no_show_forfeits_after_the_grace_period(cup, arrange, clock, ann, bob):
    arrange(cup, ann, bob, 1)
    clock.to(1)
    games.act(cup.match(ann).id, bob, Kind.READY)
    clock.to(1, 0, 19)
    assert cup.pairing(ann)["winner"] is None
    clock.to(1, 0, 21)
    assert (cup.pairing(ann)["winner"], cup.pairing(ann)["walkover"]) == ("bob", True)


@pytest.mark.parametrize("opened", [True, False], ids=["nobody came", "the site was down"])
def test_a_time_that_nobody_keeps_costs_nothing(opened, cup, arrange, clock, ann, bob):
    arrange(cup, ann, bob, 1)
    if opened:
        clock.to(1)
    clock.to(1, 3)
    assert (cup.pairing(ann)["status"], cup.pairing(ann)["scheduled_at"]) == ("ready", None)
    assert "Agree another time" in " ".join(inbox(ann)) and not Result.objects.exists()


def test_coming_early_does_not_shorten_the_opponents_grace(cup, arrange, do, clock, ann, bob):
    arrange(cup, ann, bob, 1)
    clock.to(1, 0, -10)
    do(ann, cup, "play")
    clock.to(1)
    assert Match.objects.get().deadline == at(1, 0, 20)


def test_moving_a_time_calls_off_the_match_that_waits(cup, arrange, clock, ann, bob):
    arrange(cup, ann, bob, 1)
    clock.to(1)
    games.act(cup.match(ann).id, bob, Kind.READY)
    arrange(cup, ann, bob, 2)
    clock.to(1, 1)
    assert (cup.pairing(ann)["winner"], cup.pairing(ann)["scheduled_at"]) == (None, written(at(2)))


def test_playing_at_once_ends_the_reminders(cup, arrange, do, clock, ann, bob):
    arrange(cup, ann, bob, 3)
    do(ann, cup, "play")
    cup.play(ann, bob)
    clock.to(3)
    assert Match.objects.count() == 1
    assert not ann.notifications.filter(fact__kind__startswith="pairing.").exists()


def test_a_final_that_is_put_off_is_arranged_in_the_same_way(event, arrange, do, clock, ann, bob):
    desk = event("knockout", [ann, bob])
    do(ann, desk, "propose", 409, times=[written(at(1))])
    desk.rule([ann], "put-off")
    assert arrange(desk, ann, bob, 30)["deadline"] is None
    clock.to(30)
    assert desk.pairing(ann)["match"]


def test_the_page_suggests_hours_that_suit_both_in_the_readers_zone(
    cup, api_of, client_of, ann, bob
):
    for player, zone, hours in (
        (ann, "Europe/Berlin", [43, 44, 45]),
        (bob, "America/New_York", [39]),
    ):
        call(api_of(player), "me/availability/", method="patch", time_zone=zone, free_hours=hours)
    client, path = client_of(ann), f"/pairings/{cup.pairing_id([ann])}/"
    client.cookies["zone"] = "Europe/Berlin"
    text = client.get(path).text
    # New York's clocks have gone forward and Berlin's have not, so they are five hours apart.
    assert 'value="2031-03-18T20:00"' in text and "Mon 15:00 now, in America/New_York" in text
    assert text.count("free first second") == 1
    action, fields = form(text, "Offer these times")
    client.post(action, fields | {"time_1": "2031-03-18T20:00"})
    other = client_of(bob)
    other.post(*form(other.get(path).text, "Tue 18 Mar, 19:00"))
    assert cup.pairing(ann)["scheduled_at"] == written(at(1))
    assert "America/New_York" not in client_of(None).get(path).text


def test_my_fixtures_gives_the_next_step_in_each_event(
    event, cup, do, arrange, api_of, client_of, ann, bob, cyd
):
    league = event("round_robin", [ann, bob, cyd], deadline=written(at(30)))
    event("knockout", [ann, bob, cyd], days_per_round=7)
    do(bob, cup, "propose", times=[written(at(1))])
    arrange(league, ann, cyd, 2)
    found = call(api_of(ann), "me/fixtures/", method="get")["results"]
    assert [(each["tournament"], each["next_step"]) for each in found] == [
        (league.id, "turn_up"),
        (cup.id, "answer"),
        (league.id, "propose"),
    ]
    assert found[1]["sides"][1]["times"] == [written(at(1))]
    assert "Pick a time" in client_of(ann).get("/fixtures/").text


def test_members_hear_that_an_event_is_open_until_it_starts(event, club, ann, bob, cyd):
    clubs.join(club, cyd)
    desk = event()
    assert (inbox(cyd), inbox(ann)) == (["Club night: it is open for entries."], [])
    desk.add(ann), desk.add(bob), desk.do("start")
    assert inbox(cyd) == [] and "Club night: it has started." in inbox(ann)
    desk.do("cancel", reason="Snow", confirm=True)
    assert "started" not in " ".join(inbox(ann))


def test_a_league_tells_each_player_whom_they_meet(api_of, director, club, ann, bob, cyd):
    api, body = api_of(director), {"players": ["ann", "bob", "cyd"], "deadline": written(at(30))}
    league = call(api, "leagues/", club=club.slug, name="Winter", **body)
    assert "dora has entered you" in inbox(ann)[0]
    call(api, f"leagues/{league['id']}/start/")
    paired, started = inbox(ann)
    assert "bob" in paired and "cyd" in paired and "started" in started
