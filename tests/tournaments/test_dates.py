"""Dates in an event's own zone, and the calendar feed."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.utils import timezone

from clubs import services as clubs
from tests.tournaments.desk import call, in_days, let_time_pass
from tests.tournaments.outputs import sheet
from tournaments.models import Tournament
from tournaments.services import upkeep

pytestmark = pytest.mark.embedded_only


@pytest.fixture
def in_auckland(client_of):
    def make(player):
        client = client_of(player)
        client.cookies["zone"] = "Pacific/Auckland"
        return client

    return make


def test_an_evening_in_los_angeles_has_one_date_for_everybody(
    event, in_auckland, club, ann, monkeypatch
):
    evening = datetime(2025, 12, 29, 21, tzinfo=ZoneInfo("America/Los_Angeles")).astimezone(UTC)
    monkeypatch.setattr(timezone, "now", lambda: evening)
    desk = event("knockout", [ann, "Guest"], time_zone="America/Los_Angeles").finish()
    assert sheet(desk, "results")[0]["Date"] == "2025-12-29"
    client, history = in_auckland(ann), "/players/ann/matches/"
    match = desk.match(ann).get_absolute_url()
    for path in (
        f"/tournaments/{desk.id}/",
        club.get_absolute_url(),
        "/players/ann/",
        history,
        match,
    ):
        text = client.get(path).text
        assert "29 Dec 2025" in text and "30 Dec 2025" not in text, path
    assert "29 Dec 2025" in client.get(history, {"since": "2025-12-29", "until": "2025-12-29"}).text
    assert "29 Dec 2025" not in client.get(history, {"since": "2025-12-30"}).text
    race = call(
        desk.api, "races/", club=club.slug, name="R", starts_on="2025-12-29", ends_on="2025-12-29"
    )
    assert len(race["standings"]) == 2


def test_an_imported_day_is_that_day_in_every_zone(api_of, in_auckland, director, club, ann):
    clubs.join(club, ann)
    text = "Date,Winner,Loser,Length\n2025-11-04,ann,Ben Roy,7"
    call(api_of(director), f"clubs/{club.slug}/import/results/", text=text, store=True)
    for path in (club.get_absolute_url(), "/players/ann/matches/"):
        assert "4 Nov 2025" in in_auckland(ann).get(path).text


def test_a_weekly_event_returns_to_its_hour_after_the_clocks_skip_it(event, monkeypatch):
    london = ZoneInfo("Europe/London")
    start = datetime(2031, 3, 23, 1, 30, tzinfo=london)
    event(weekly=True, time_zone="Europe/London", starts_at=start.isoformat())
    starts = []
    for _ in range(3):
        monkeypatch.setattr(timezone, "now", lambda now=start + timedelta(hours=1): now)
        upkeep.run_schedule()
        start = Tournament.objects.get(weekly=True).starts_at
        starts.append(f"{start.astimezone(london):%d %H:%M}")
    assert starts == ["30 02:30", "06 01:30", "13 01:30"]


@pytest.fixture
def feed(client_of, club):
    path = f"/clubs/{club.slug}/calendar.ics"
    return lambda: icalendar.Calendar.from_ical(client_of(None).get(path).content)


def test_an_empty_calendar_still_has_the_component_that_the_format_demands(feed):
    assert [part.name for part in feed().subcomponents] == ["VTIMEZONE"]


def test_the_calendar_marks_each_change_that_it_shows(event, feed, monkeypatch):
    desk, stamps = event(starts_at=in_days(3)), []
    changes = (
        lambda: desk.add("Ada"),
        lambda: call(desk.api, f"tournaments/{desk.id}/", method="patch", starts_at=in_days(4)),
        lambda: desk.do("cancel", reason="Snow", confirm=True),
    )
    for change in changes:
        let_time_pass(1, monkeypatch)
        change()
        (entry,) = feed().events
        stamps.append((entry["sequence"], entry["dtstamp"].dt))
    assert [sequence for sequence, __ in stamps] == [0, 1, 2]
    assert stamps[0][1] < stamps[1][1] < stamps[2][1]
    assert entry["status"] == "CANCELLED"


def test_a_night_with_no_start_time_is_in_the_calendar(event, feed):
    desk = event(mode="over_the_board")
    assert feed().events[0]["status"] == "TENTATIVE"
    desk.add("Ada"), desk.add("Ben"), desk.do("start")
    assert feed().events[0].start == desk.model.started_at.replace(microsecond=0)


def test_a_deadline_is_the_whole_of_its_last_day(event, feed):
    event("round_robin", deadline="2099-03-01T07:59:00Z", time_zone="America/Los_Angeles")
    (entry,) = feed().events
    assert (entry.start, entry.end) == (date(2099, 2, 28), date(2099, 3, 1))
    assert "28 February, 23:59" in entry["description"]
