"""Which pairing is due when, and the settings that say so."""

import pytest

from games.engine import TimeControl
from games.models import Match
from tests.site.pages import Page
from tests.tournaments.arranging.weeks import at, written
from tests.tournaments.desk import ENDING_FORMATS, call
from tests.tournaments.outputs import inbox, page
from tournaments.draws import FORMATS, Field, timing
from tournaments.models import Tournament


def deadlines(desk):
    return [each["deadline"] for each in desk.state["pairings"]]


def change(desk, expect=None, **settings):
    return call(desk.api, f"tournaments/{desk.id}/", expect, method="patch", **settings)


@pytest.mark.parametrize("format_", ENDING_FORMATS)
def test_every_format_opens_no_match_and_finishes_on_a_date(
    format_, event, ann, bob, cyd, director
):
    desk = event(format_, [ann, bob, cyd, director], days_per_round=7)
    state = desk.state
    first = [each for each in state["pairings"] if (each["round"], each["status"]) == (1, "ready")]
    assert {(p["deadline"], p["scheduled_at"]) for p in first} == {(written(at(7)), None)}
    assert state["play_elsewhere"] and not Match.objects.exists()
    assert state["expected_finish"] >= written(at(14)) and "should finish by" in page(desk)
    assert any("you play" in line for line in inbox(ann))
    assert desk.finish().state["status"] == "finished"
    assert [line for line in inbox(ann) if "Agree" in line or "started" in line] == []


@pytest.mark.parametrize("format_", ["consolation", "double_elimination", "groups"])
@pytest.mark.parametrize("size", [5, 8, 13])
def test_no_round_is_due_before_one_that_feeds_it(format_, size):
    spec = FORMATS[format_]()
    layout = spec.lay_out(Field(spec.seeds(range(1, size + 1))), {})
    periods = timing.periods(spec, layout)
    of = {each.key: periods[each.flight, each.round] for each in layout.fixtures}
    groups_end = max((of[each.key] for each in layout.fixtures if each.group), default=0)
    for each in (each for each in layout.fixtures if not each.group):
        feeders = [of[key] for key in (*each.winners_of, *each.losers_of) if key]
        assert of[each.key] > max([groups_end, *feeders])


def test_a_deadline_keeps_its_hour_when_the_clocks_change(event):
    desk = event("knockout", "ABCD", days_per_round=7, time_zone="Europe/London")
    assert deadlines(desk) == [written(at(7)), written(at(7)), written(at(14, -1))]


def test_a_round_ends_with_its_date_and_further_rounds_are_as_long_as_the_last(event):
    dates = {"round_dates": ["2031-03-20", "2031-03-24"], "time_zone": "America/New_York"}
    days = sorted(set(deadlines(event("knockout", "ABCDEFGH", **dates))))
    assert days == [f"2031-03-{day}T03:59:00Z" for day in (21, 25, 29)]


def test_a_cups_one_deadline_is_split_between_its_rounds(event):
    desk = event("knockout", "ABCDEFGH", deadline=written(at(42)))
    assert sorted(set(deadlines(desk))) == [written(at(days)) for days in (14, 28, 42)]


def test_a_pairing_can_be_arranged_as_soon_as_both_players_are_known(event, person, arrange):
    a, b, c, d, e = map(person, ["amy", "ben", "cat", "dan", "eve"])
    desk = event("knockout", [a, b, c, d, e], days_per_round=7)
    assert arrange(desk, b, c, 1)["deadline"] == written(at(14))
    assert desk.pairing(a)["status"] == "pending"


def test_players_who_are_paired_late_get_half_a_round(event, clock):
    desk = event("knockout", "ABCD", days_per_round=7)
    desk.beat("A", "D")
    desk.rule("BC", "extend", days=10)
    clock.to(13)
    desk.beat("B", "C")
    assert desk.pairing("A", "B")["deadline"] == desk.state["expected_finish"] == written(at(17))


def test_new_dates_move_the_deadlines_but_take_no_extension_away(event, ann):
    desk = event("knockout", [ann, *"BCD"], days_per_round=7)
    desk.rule("BC", "extend", days=5)
    change(desk, days_per_round=10)
    assert deadlines(desk) == [written(at(days)) for days in (10, 12, 20)]
    assert "Club night: its deadlines have changed." in inbox(ann)
    assert "only be moved" in change(desk, 409, days_per_round=None)["detail"]


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"days_per_round": 0}, "days_per_round"),
        ({"days_per_round": 7, "round_dates": ["2031-04-01"]}, "only one"),
        ({"round_dates": ["2031-04-02", "2031-04-01"]}, "later than"),
        ({"round_dates": ["2031-03-01"]}, "in the past"),
        ({"round_dates": ["9999-12-31"]}, "year in full"),
        ({"clock": {"reserve": 1, "delay": 1}}, "five seconds"),
        ({"clock": "sundial"}, "clock"),
    ],
)
def test_settings_that_cannot_work_are_refused(chosen, words, event):
    assert words in change(event(), 400, **chosen)["detail"]


def test_an_event_takes_custom_and_correspondence_clocks(event, ann, bob, cyd, clock):
    custom, daily = {"reserve": 600, "delay": 8}, {"reserve": 0, "delay": 2 * 86400}
    rules = [{"round": -1, "clock": custom}]
    desk = event("knockout", [ann, bob, cyd], clock=daily, round_rules=rules)
    assert (desk.state["clock"], desk.state["round_rules"]) == (daily, rules)
    assert desk.match(bob, cyd).state.rules.clock == TimeControl(**daily)
    clock.to(1)  # Nobody has less than a turn to come to a correspondence match.
    desk.play(bob, cyd)
    assert desk.match(ann, bob).state.rules.clock == TimeControl(**custom)


def test_the_form_sets_the_pace_and_the_clock_and_keeps_them(client_of, director, club):
    client = client_of(director)

    def send(url, label, **typed):
        buttons = Page(url, client.get(url).text).buttons
        [button] = (each for each in buttons if "match_length" in each.form.values)
        assert button.press(client, **typed).status_code == 302, label
        return Tournament.objects.get()

    typed = {"pace": "round_dates", "round_date_0": "2031-04-01", "clock": "custom", "minutes": 7}
    made = send(f"/clubs/{club.slug}/tournaments/new/?preset=cup", "new", **typed)
    edit = f"{made.get_absolute_url()}settings/"
    for each in (made, send(edit, "unchanged")):
        assert (each.days_per_round, each.round_dates) == (None, ["2031-04-01"])
        assert (each.clock, each.play_elsewhere) == ("420+12", True)
    each = send(edit, "changed", pace="sitting", clock="correspondence", days=3)
    assert (each.is_over_days, each.play_elsewhere, each.clock) == (False, False, "0+259200")
