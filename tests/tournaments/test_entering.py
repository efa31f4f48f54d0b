from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from clubs import services as clubs
from moderation import services as moderation
from ratings import services as ratings
from tests.tournaments.desk import call, in_days, let_time_pass
from tests.tournaments.outputs import form, inbox
from tournaments import actions
from tournaments.models import Tournament
from tournaments.services import upkeep

pytestmark = pytest.mark.embedded_only


def statuses(desk):
    return {entry["player"]: entry["status"] for entry in desk.state["entries"]}


def test_a_full_event_keeps_a_waiting_list_in_order(event, api_of, person, ann, bob, cyd):
    desk = event(entry_limit=2)
    for player in (ann, bob, cyd, person("eve")):
        desk.do("entries", api=api_of(player), player=player.name)
    desk.entry(ann, "remove", 403, api_of(bob))
    desk.entry(ann, "remove", api=api_of(ann))
    assert statuses(desk) == {"bob": "entered", "cyd": "entered", "eve": "waiting"}
    assert "you are in" in cyd.notifications.get().text


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ({"access": "members"}, "members of"),
        ({"access": "invited"}, "by invitation"),
        ({"min_rating": 1600}, "1600 or more"),
        ({"max_rating": 1400}, "up to 1400"),
    ],
)
def test_a_limit_keeps_a_player_out_until_they_are_invited(event, api_of, ann, limit, cause):
    desk = event(**limit)
    assert cause in desk.do("enter", 403, api_of(ann))["detail"]
    desk.do("invitations", player="ann")
    desk.do("enter", api=api_of(ann))
    assert statuses(desk) == {"ann": "entered"}


def test_a_member_within_the_limits_can_enter(event, club, api_of, ann):
    clubs.join(club, ann)
    ratings.set_starting_ratings(club, {ann: 1650})
    desk = event(access="members", min_rating=1600)
    desk.do("enter", api=api_of(ann))
    desk.do("enter", 409, api_of(ann))
    assert statuses(desk) == {"ann": "entered"}


def test_those_who_do_not_check_in_are_left_out(event, api_of, ann, bob, monkeypatch):
    starts = timezone.now() + timedelta(hours=2)
    desk = event(check_in=True, starts_at=starts.isoformat())
    for player in (ann, bob):
        desk.do("enter", api=api_of(player))
    assert desk.add("Guest")["checked_in"]
    desk.entry(ann, "check-in", 409, api_of(ann))
    monkeypatch.setattr(timezone, "now", lambda: starts - timedelta(minutes=30))
    desk.entry(ann, "check-in", api=api_of(ann))
    assert "bob has not checked in" in desk.do("start", 409, leave_out_absent=False)["detail"]
    desk.do("start", leave_out_absent=True)
    assert (desk.live, statuses(desk)["bob"]) == ([("ann", "Guest")], "absent")


def test_names_are_unique_within_a_tournament(event, club, ann):
    desk = event()
    desk.add(ann)
    desk.add("Tom")
    assert [desk.add(name, 409)["code"] for name in ("ANN", " tom ")] == ["name_taken"] * 2
    assert club.memberships.filter(player__kind="guest").count() == 1


def test_an_event_needs_two_players_and_starts_once(event):
    desk = event()
    desk.add("A")
    desk.do("start", 409)
    desk.add("B")
    desk.do("start")
    desk.do("start", 409)
    desk.add("C", 409)


def test_the_director_can_place_the_seeds(event):
    desk = event(seeding="random")
    for name in "ABCD":
        desk.add(name)
    desk.do("seeds", players=["D", "B"])
    assert desk.do("start")["pairings"][0]["players"] == ["D", "C"]


def test_a_weekly_event_starts_by_itself_and_keeps_its_local_hour(event, monkeypatch):
    starts = datetime(2099, 3, 25, 19, tzinfo=UTC)
    desk = event(
        starts_at=starts.isoformat(), auto_start=True, weekly=True, time_zone="Europe/London"
    )
    desk.add("A")
    desk.add("B")
    upkeep.run_schedule()
    assert desk.state["status"] == "open"
    monkeypatch.setattr(timezone, "now", lambda: starts)
    upkeep.run_schedule()
    upkeep.run_schedule()
    following = Tournament.objects.exclude(pk=desk.id).get()
    assert (desk.live, following.starts_at) == ([("A", "B")], datetime(2099, 4, 1, 18, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: following.starts_at)
    upkeep.run_schedule()
    assert list(Tournament.objects.order_by("starts_at").values_list("status", flat=True)) == [
        "running",
        "cancelled",
        "open",
    ]


def test_a_director_has_no_power_outside_their_club(event, api_of, club, ann, bob, cyd):
    clubs.create_club(cyd, "Elsewhere")
    clubs.join(club, cyd)
    desk, outsider = event("knockout", [ann, bob]), api_of(cyd)
    before = desk.state
    body = {
        "player": "ann", "winner": "ann", "other": "bob", "players": [], "text": "Hi",
        "seconds": 5, "points": 1, "mode": "online", "reason": "None", "confirm": True,
        "time": "2099-01-01T00:00Z", "times": ["2099-01-01T00:00Z"],
    }  # fmt: skip
    for name in set(actions.TOURNAMENT.actions) - {"enter"} | {"entries"}:
        desk.do(name, 403, outsider, **body)
    for name in actions.ENTRY.actions:
        desk.entry(ann, name, 403, outsider, **body)
    for name in actions.PAIRING.actions:
        desk.rule([ann], name, 403, outsider, **body)
    call(outsider, f"tournaments/{desk.id}/", 403, "patch", name="Mine")
    call(outsider, "tournaments/", 403, club=club.slug, name="Mine")
    call(outsider, f"clubs/{club.slug}/import/members/", 403, text="Name\nAl")
    assert desk.state | {"expected_finish": 0} == before | {"expected_finish": 0}


def test_a_private_clubs_events_are_hidden_from_outsiders(
    event, club, director, client_of, ann, bob, cyd
):
    clubs.edit_club(director, club, private=True)
    desk = event("knockout", [ann, bob])
    pairing = desk.pairing(ann)
    paths = [
        f"tournaments/{desk.id}/",
        f"pairings/{pairing['id']}/",
        f"matches/{pairing['match']}/",
    ]
    for path in [
        *paths,
        *(f"api/v1/{path}" for path in paths),
        f"api/v1/tournaments/{desk.id}/results.csv",
    ]:
        seen = [client_of(p).get(f"/{path}").status_code for p in (None, cyd, ann, director)]
        assert seen == [404, 404, 200, 200], path
    assert b"Club night" not in client_of(cyd).get("/tournaments/").content


def test_a_private_clubs_calendar_opens_with_a_members_key(event, club, director, client_of, ann):
    clubs.join(club, ann)
    clubs.edit_club(director, club, private=True)
    event(starts_at="2099-01-05T19:30:00Z")
    path, key = f"/clubs/{club.slug}/calendar.ics", {"key": clubs.feed_key(club, ann)}
    (night,) = icalendar.Calendar.from_ical(client_of(None).get(path, key).content).walk("vevent")
    assert (night["summary"], night["dtstart"].dt) == (
        "Club night",
        datetime(2099, 1, 5, 19, 30, tzinfo=UTC),
    )
    clubs.leave(club, ann)
    assert [client_of(None).get(path, query).status_code for query in (key, {})] == [404, 404]


def test_a_director_cannot_enter_or_write_to_somebody_who_blocks_them(event, api_of, director, ann):
    moderation.block(ann, director)
    desk = event()
    desk.add(ann, 409)
    desk.do("enter", api=api_of(ann))
    desk.do("announcements", text="Hello")
    assert not ann.notifications.exists()


def test_starting_asks_before_it_leaves_out_whoever_has_not_checked_in(
    event, api_of, ann, bob, cyd, monkeypatch
):
    desk = event(check_in=True, starts_at=in_days(1))
    for player in (ann, bob, cyd):
        desk.do("enter", api=api_of(player))
    desk.entry(ann, "check-in")
    let_time_pass(22 * 60, monkeypatch)
    assert inbox(bob) == []
    let_time_pass(61, monkeypatch)
    assert (inbox(ann), "check-in is open" in inbox(bob)[0]) == ([], True)
    desk.entry(bob, "check-in", api=api_of(bob))
    assert "cyd has not checked in" in desk.do("start", 409)["detail"]
    assert desk.state["status"] == "open"
    desk.do("start", confirm=True)
    assert "started without you" in inbox(cyd)[0]


def test_a_player_who_has_passed_the_rating_limit_is_left_out_unless_let_in(
    event, api_of, client_of, person, director, club, ann, bob, cyd
):
    desk, eve = event(max_rating=1600, mode="over_the_board"), person("eve")
    for player in (ann, bob, cyd):
        desk.do("enter", api=api_of(player))
    desk.add(eve)
    ratings.set_starting_ratings(club, {bob: 1650, cyd: 1700, eve: 1800})
    assert "outside this tournament" in client_of(cyd).get(f"/tournaments/{desk.id}/").text
    asked = desk.do("start", 409, leave_out_absent=True)["detail"]
    assert "bob is now rated 1650" in asked and "cyd" in asked and "eve" not in asked
    client = client_of(director)
    client.post(*form(client.get(f"/tournaments/{desk.id}/").text, "Let them play"))
    desk.do("start", confirm=True)
    assert (sorted(desk.places), "outside its limits" in inbox(cyd)[0]) == (
        ["ann", "bob", "eve"],
        True,
    )
