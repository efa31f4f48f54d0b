"""A first-round loser's second go. With six players, A and B have the byes."""

import random
from collections import Counter

import pytest

from tournaments.draws import State, re_entry

from .desk import let_time_pass
from .evening import Evening


def test_a_loser_re_enters_in_the_other_half_and_has_one_place(event):
    desk = event("knockout", "ABCDEF", re_entries=True)
    desk.beat("D", "E")
    assert desk.entry("E", "re-enter")["player"] == "E"
    assert ("B", "E") in desk.live
    desk.finish(lambda names: "E" if "E" in names else min(names))
    standings = desk.state["standings"]
    assert (len(standings), desk.places["E"], desk.places["B"]) == (6, 1, 5)
    assert (standings[0]["wins"], standings[0]["losses"]) == (3, 1)


def test_a_re_entrant_leaves_the_consolation(event):
    desk = event("consolation", "ABCDEFG", re_entries=1)
    desk.beat("B", "G")
    desk.beat("C", "F")
    assert ("G", "F") in desk.live
    desk.entry("G", "re-enter")
    assert sorted(desk.live) == [("A", "G"), ("B", "C"), ("D", "E")]
    assert "No seat is free" in desk.entry("F", "re-enter", 409)["detail"]


def test_only_a_first_round_loser_with_a_re_entry_left_can_re_enter(event):
    assert "no re-entry" in event("knockout", "UVW").entry("U", "re-enter", 409)["detail"]
    desk = event("knockout", "ABCDEF", re_entries=1)
    assert "first round" in desk.entry("E", "re-enter", 409)["detail"]
    desk.beat("D", "E")
    desk.entry("E", "re-enter")
    desk.beat("B", "E")
    assert "no re-entry left" in desk.entry("E", "re-enter", 409)["detail"]


def test_a_bye_whose_holder_has_played_is_not_taken(event):
    desk = event("knockout", "ABCDEF", re_entries=1)
    for winner, loser in ("DE", "CF", "BC"):
        desk.beat(winner, loser)
    desk.entry("E", "re-enter")
    assert desk.live == [("A", "E")]


def test_a_re_entry_lapses_with_the_loss_that_it_followed(event):
    desk = event("knockout", "ABCDEF", re_entries=1)
    desk.beat("D", "E")
    desk.entry("E", "re-enter")
    desk.rule("DE", "correct", winner="E")
    assert sorted(desk.live) == [("A", "E"), ("C", "F")]
    desk.rule("DE", "correct", winner="D")
    assert sorted(desk.live) == [("A", "D"), ("C", "F")]


@pytest.mark.parametrize("early", [False, True])
def test_those_with_a_bye_wait_for_the_cut_off(event, early, monkeypatch):
    desk = event("knockout", "ABCDEF", re_entries=1, re_entry_minutes=60)
    desk.beat("D", "E")
    assert desk.pairing("A", "D")["hold"] == "re_entries"
    if early:
        desk.do("close-re-entry")
    else:
        let_time_pass(60, monkeypatch)
    assert ("A", "D") in desk.live
    assert desk.entry("E", "re-enter", 409)["detail"] == "Re-entry is closed."


def test_players_re_enter_themselves_unless_that_stops_a_match_in_the_room(
    event, ann, bob, api_of, client_of
):
    desk = event("knockout", [*"ABCD", ann, bob], re_entries=1)
    desk.beat("D", ann)
    assert "You can re-enter" in client_of(ann).get(f"/tournaments/{desk.id}/").text
    desk.entry(ann, "re-enter", 403, api=api_of(bob))
    desk.entry(ann, "re-enter", api=api_of(ann))
    desk.beat("C", bob)
    desk.entry(bob, "re-enter", 409, api=api_of(bob))


@pytest.mark.parametrize(
    ("format_", "options"),
    [
        ("knockout", {"third_place": True}),
        ("consolation", {"last_chance": True}),
        ("consolation", {"last_chance": True, "progressive": False}),
        ("double_elimination", {}),
    ],
)
def test_random_brackets_with_re_entries_seat_nobody_twice_and_place_everybody(format_, options):
    re_entered = 0
    for seed in range(25):
        rng = random.Random(seed)
        size = rng.randint(3, 21)
        evening = Evening(format_, size, **options)
        while not evening.layout.finished:
            waiting = [f for f in evening.layout.fixtures if not f.state.is_settled]
            assert max(Counter(p for f in waiting for p in f.players).values()) == 1, seed
            fixture = rng.choice(evening.ready)
            state = rng.choice([State.FORFEIT, *[State.PLAYED] * 5])
            evening.record(fixture, rng.choice(fixture.players), state)
            evening.refresh()
            field, layout = evening.field, evening.layout
            byes = evening.spec.open_byes(field, layout, set(evening.outcomes))
            losers = list(re_entry.losers(field, layout, 2).items())
            if byes and losers and not layout.finished:
                evening.field = evening.spec.with_re_entry(field, *rng.choice(losers), byes[0])
                evening.refresh()
                re_entered += 1
        assert sorted(evening.places) == list(range(1, size + 1))
        assert list(evening.places.values()).count(1) == 1
    assert re_entered > 25
