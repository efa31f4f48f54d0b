"""An open's registration, timetable and blitz brackets, and the desk's money."""

import random
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from tournaments.draws.prizes import prizes
from tournaments.models import Open, Tournament
from tournaments.open_forms import PercentagesField
from tournaments.services.blitzes import next_name

from .desk import call, in_days, let_time_pass


def session(start, end, **more):
    """In hours from now."""
    return {"starts_at": in_days(start / 24), "ends_at": in_days(end / 24), **more}


class Weekend:
    def __init__(self, api, club, event):
        self.api, self._event = api, event
        self.id = call(api, "opens/", club=club.slug, name="Spring Open", tables=2)["id"]
        self.path = f"opens/{self.id}/"

    def event(self, field=(), format_="knockout", **settings):
        return self._event(format_, field, open=self.id, mode="over_the_board", **settings)

    def do(self, action, expect=None, api=None, **body):
        return call(api or self.api, f"{self.path}{action}/", expect, **body)

    def change(self, expect=None, **settings):
        return call(self.api, self.path, expect, "patch", **settings)

    @property
    def state(self):
        return call(self.api, self.path, method="get")


@pytest.fixture
def weekend(api_of, director, club, event):
    return Weekend(api_of(director), club, event)


def entered(desk):
    return {entry["player"]: entry["checked_in"] for entry in desk.state["entries"]}


def test_one_registration_and_one_check_in_serve_every_event(weekend, ann, api_of, monkeypatch):
    soon = {"check_in": True, "starts_at": in_days(2 / 24)}
    top, lower, api = weekend.event(**soon), weekend.event(**soon), api_of(ann)
    side = weekend.event(side_event=True, check_in=True, starts_at=in_days(1))
    weekend.do("register", 400, api, events=[top.id, lower.id])
    weekend.do("register", api=api, events=[top.id, side.id])
    assert "one division" in lower.do("enter", 403, api)["detail"]
    weekend.do("register", api=api, events=[lower.id])
    weekend.do("check-in", 409, api)
    let_time_pass(61, monkeypatch)
    assert weekend.do("check-in", api=api)["registrations"][0]["checked_in"]
    assert [entered(each) for each in (top, lower, side)] == [{}, {"ann": True}, {"ann": True}]
    weekend.do("register", api=api, events=[lower.id], only=True)
    assert not entered(side)


def test_a_registration_is_made_whole_or_not_at_all(weekend, ann, bob, api_of):
    top, side = weekend.event(check_in=True), weekend.event(side_event=True, access="invited")
    weekend.do("register", 403, api_of(ann), events=[top.id, side.id])
    weekend.do("register", 403, api_of(ann), events=[top.id], player="bob")
    weekend.do("register", 403, api_of(ann), events=[top.id], guest="Gus")
    weekend.do("register", events=[top.id], guest="Gus")
    weekend.do("register", events=[top.id], player="bob", present=True)
    assert entered(top) == {"Gus": False, "bob": True}


def test_events_share_the_tables_and_a_change_of_table_reaches_across_them(weekend):
    one, other, third = weekend.event("AB"), weekend.event("CD"), weekend.event("EF")
    one.rule("AB", "table", table=2)
    assert (other.pairing("C", "D")["table"], third.pairing("E", "F")["hold"]) == (1, "table")
    assert [p["table"] for p in weekend.change(tables=3)["in_play"]] == [1, 2, 3]


def test_matches_are_called_in_sessions_and_the_finish_allows_for_the_night(weekend, monkeypatch):
    weekend.change(timetable=[session(1, 1.5), session(20, 30), session(19, 21, is_break=True)])
    desk = weekend.event("ABCD")
    finish = datetime.fromisoformat(weekend.state["expected_finish"]) - timezone.now()
    assert abs(finish - timedelta(hours=21, minutes=49)) < timedelta(minutes=9)
    assert [p["hold"] for p in weekend.state["waiting"]] == ["session"] * 2
    let_time_pass(60, monkeypatch)
    desk.beat("A", "D")
    let_time_pass(49, monkeypatch)
    desk.beat("B", "C")
    assert desk.live == []
    weekend.do("play-now")
    assert desk.live == [("A", "B")]


def test_a_timetable_that_makes_no_sense_is_refused(weekend):
    assert "end after" in weekend.change(400, timetable=[session(2, 1)])["detail"]
    weekend.change(400, timetable=[{"title": "Lunch"}])


def test_a_blitz_starts_when_it_is_full_and_opens_the_next(weekend):
    first = weekend.event(name="Blitz", blitz_size=2)
    call(first.api, f"tournaments/{first.id}/prizes/", method="patch", entry_fee=5)
    for name in "AB":
        first.add(name)
    following = Tournament.objects.get(name="Blitz 2", status="open", part_of=weekend.id)
    assert (first.live, following.purse.entry_fee) == ([("A", "B")], 5)
    call(first.api, f"tournaments/{following.pk}/cancel/", reason="Late", confirm=True)
    assert [each["name"] for each in weekend.state["events"]] == ["Blitz"]
    assert [next_name(each) for each in ("Jackpot #9", "Blitz 2030")] == [
        "Jackpot #10",
        "Blitz 2030 2",
    ]


def test_a_deleted_open_leaves_its_events(weekend):
    desk = weekend.event("AB")
    weekend.do("remove", 409)
    desk.finish()
    weekend.do("remove")
    assert (desk.state["open"], desk.places["A"]) == (None, 1)


def test_the_pages_make_an_open_and_show_it_at_every_stage(club, director, client_of, event):
    client = client_of(director)
    lines = {"session-TOTAL_FORMS": 2, "session-INITIAL_FORMS": 0}
    typed = {"name": "Open", "tables": 2, "session-0-starts_at": "2020-01-01T10:00", **lines}
    assert "Give both times" in client.post(f"/clubs/{club.slug}/opens/new/", typed).text
    typed["session-0-ends_at"] = "2020-01-01T18:00"
    url = client.post(f"/clubs/{club.slug}/opens/new/", typed).url
    made = Open.objects.get(sessions__isnull=False)
    desk = event("swiss", open=made.pk, mode="over_the_board", check_in=True, rounds=2)
    for name in "ABCD":
        client.post(f"{url}do/register/", {"who": name, "division": desk.id, "present": "on"})
    fees = dict.fromkeys(["entry_fee", "re_entry_fee", "added", "kept_percent", "side_pool_fee"], 5)
    shares = {"percentages": "60 40", "side_pool_percentages": "100"}
    saved = client.post(f"/tournaments/{desk.id}/prizes/", fees | shares, follow=True).text
    assert ('value="60, 40"' in saved, "14.40" in saved) == (True, True)
    for step in (lambda: desk.do("start"), desk.finish, dict):
        for page in ("", "desk/", "console/", "wall/", "prizes/", "cards/", "signs/", "settings/"):
            assert client.get(url + page).status_code == 200
        step()


def test_the_prize_sheet_counts_re_entries_and_splits_shared_places(event, ann, api_of):
    desk = event("knockout", [*"ABCDE", ann], re_entries=1)
    path = f"tournaments/{desk.id}/prizes/"
    fees = {"entry_fee": "10", "re_entry_fee": "7.51", "kept_percent": 10, "side_pool_fee": 5}
    assert "add up to 90" in call(desk.api, path, 400, "patch", percentages=[60, 30])["detail"]
    call(desk.api, path, method="patch", side_pool_percentages=[70, 30], **fees)
    for name in "CDE":
        desk.entry(name, "payment", paid=True, side_pool=True)
    desk.entry("D", "payment", paid=False)
    desk.beat("D", "E")
    desk.entry("E", "re-enter")
    sheet = call(desk.finish().api, path, method="get")
    assert (sheet["fees"], sheet["kept"], sheet["unpaid"]) == ("67.51", "6.75", "47.51")
    main, side = (
        {p["player"]: p["amount"] for p in sheet[k]["prizes"]} for k in ("main", "side_pool")
    )
    assert main == {"A": "30.38", "B": "18.23", "C": "6.08", "D": "6.07"}
    assert side == {"C": "7.50", "D": "7.50"}
    call(api_of(ann), path, 403, "get")
    assert "paid" not in str(desk.state)


def test_prizes_add_up_exactly_and_those_who_are_level_differ_by_a_cent_at_most():
    rng = random.Random(1)
    for __ in range(300):
        cuts = sorted(rng.sample(range(1, 10_000), rng.randint(0, 7)))
        shares = [Decimal(b - a) / 100 for a, b in zip([0, *cuts], [*cuts, 10_000], strict=True)]
        places = {entrant: rng.randint(1, 6) for entrant in range(rng.randint(1, 12))}
        won = prizes(pot := rng.randint(0, 10**6), shares, places)
        assert sum(cents for *__, cents in won) == pot
        assert all(abs(a[2] - b[2]) <= 1 for a in won for b in won if a[1] == b[1])


@pytest.mark.parametrize("typed", ["62.5, 37.5", "62.5,37.5", "62,5 37,5", "62.5% / 37.5%"])
def test_percentages_are_read_as_people_write_them(typed):
    assert PercentagesField().clean(typed) == [Decimal("62.5"), Decimal("37.5")]
