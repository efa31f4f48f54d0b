"""Situations that are easy to get wrong, one at a time."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.tournaments.evening import Evening
from tournaments.draws import BYE, UNDECIDED, Flight, State, TieBreak
from tournaments.draws.series import Played, Rated, pooled, tally, ubc_tally
from tournaments.draws.timing import minutes_left
from tournaments.draws.values import Term


def test_a_bye_produces_no_loser_so_its_neighbour_skips_a_round():
    event = Evening("double_elimination", 7)
    assert event["main-1-0"].seats == (1, BYE)
    event.beat(4, 5)
    assert event["second-1-0"].state == State.BYE
    assert event["second-2-0"].seats == (5, UNDECIDED)


def test_the_seat_after_an_unplayed_match_is_undecided_and_not_a_bye():
    final = Evening("knockout", 3)["main-2-0"]
    assert (final.seats, final.state) == ((1, UNDECIDED), State.PENDING)


def test_when_both_semi_finalists_are_absent_the_other_finalist_wins_by_walkover():
    event = Evening("consolation", 4)
    event.record(event["main-1-0"], None, State.FORFEIT)
    event.beat(3, 2)
    assert event.layout.finished
    assert event.places == {3: 1, 2: 2, 1: 3, 4: 3}


def test_when_both_finalists_are_absent_nobody_is_first():
    event = Evening("knockout", 2)
    event.record(event["main-1-0"], None, State.FORFEIT)
    event.refresh()
    assert event.places == {1: 2, 2: 2}


def test_disqualification_removes_a_player_from_every_flight():
    event = Evening("consolation", 8, last_chance=True)
    event.play_round()
    event.leave(1, disqualified=True)
    event.leave(7, disqualified=True)
    event.finish()
    assert event["main-1-0"].winner == 1
    assert (event["main-2-0"].state, event["main-2-0"].winner) == (State.FORFEIT, 4)
    lower = {p for f in event.layout.fixtures if f.flight != Flight.MAIN for p in f.players}
    assert not lower & {1, 7}
    assert {row.entrant for row in event.layout.standings[-2:]} == {1, 7}


def test_five_players_over_five_rounds_have_one_bye_each_and_no_rematch():
    for seed in range(150):
        event = Evening("swiss", 5, rounds=5)
        event.seed = str(seed)
        event.finish(random.Random(seed).choice)
        assert [row.byes for row in event.layout.standings] == [1] * 5
        assert len(set(event.meetings())) == 10


def test_the_swiss_bye_goes_to_the_worst_record_and_counts_as_a_win():
    event = Evening("swiss", 9, rounds=3)
    event.play_round()
    resting = event.field.rounds[1][-1][0]
    assert resting in (5, 6, 7, 8)
    event.play_round()
    assert (event.row(resting).wins, event.row(resting).losses) == (1, 1)


@pytest.mark.parametrize("size", [5, 101])
def test_the_swiss_bye_passes_over_whoever_has_had_a_walkover(size):
    event = Evening("swiss", size, rounds=9)
    for number, fixture in enumerate(event.ready):
        event.record(fixture, fixture.seats[0], State.FORFEIT if number else State.PLAYED)
    # Only the first pair played. All other losers stayed away, and have left.
    absent = tuple(fixture.seats[1] for fixture in event.ready[1:])
    event.field = replace(event.field, left=(*absent, size))
    event.refresh()
    spared = event.field.rounds[0][0]
    for number in (2, 3):
        resting, nobody = event.field.rounds[number - 1][-1]
        assert nobody is None and resting in spared
        event.play_round(lambda seats: min(seats, key=lambda seat: seat not in spared))


def test_swiss_with_more_rounds_than_opponents_spreads_the_rematches():
    assert set(Counter(Evening("swiss", 4, rounds=6).finish().meetings()).values()) == {2}


def test_a_round_missed_by_withdrawing_earns_nothing():
    event = Evening("swiss", 6, rounds=3)
    event.play_round(pair=False)
    event.leave(1)
    event.field = replace(event.field, left=())
    event.finish()
    assert (event.row(1).wins, event.row(1).losses, event.row(1).byes) == (2, 0, 0)


def circle(*tie_breaks):
    event = Evening("round_robin", 4, tie_breaks=tie_breaks)
    for winner, loser, margin in [(1, 2, 1), (2, 3, 5), (3, 1, 2), (1, 4, 1), (2, 4, 1), (3, 4, 1)]:
        event.beat(winner, loser, margin)
    return event


def test_three_level_in_a_circle_go_to_the_next_tie_break():
    assert circle(TieBreak.HEAD_TO_HEAD).places == {1: 1, 2: 1, 3: 1, 4: 4}
    event = circle(TieBreak.HEAD_TO_HEAD, TieBreak.DIFFERENCE)
    assert event.places == {2: 1, 1: 2, 3: 3, 4: 4}
    assert set(event.row(2).measures[TieBreak.DIFFERENCE].terms) == {
        Term(1, -1),
        Term(3, 5),
        Term(4, 1),
    }


def test_the_lower_pr_wins_a_tie_but_only_if_everyone_tied_has_one():
    event = circle(TieBreak.PR)
    event.field = replace(event.field, pr={1: 9.0, 3: 4.5})
    event.refresh()
    assert event.places == {1: 1, 2: 1, 3: 1, 4: 4}
    event.field = replace(event.field, pr={1: 9.0, 2: 6.0, 3: 4.5})
    event.refresh()
    assert event.places == {3: 1, 2: 2, 1: 3, 4: 4}


def test_buchholz_shows_what_the_bye_was_worth():
    event = Evening("swiss", 3, rounds=3, tie_breaks=(TieBreak.BUCHHOLZ, TieBreak.BEATEN)).finish()
    measures = event.row(2).measures
    assert set(measures[TieBreak.BUCHHOLZ].terms) == {Term(1, 3), Term(3, 1), Term(None, 2)}
    assert (measures[TieBreak.BUCHHOLZ].value, measures[TieBreak.BEATEN].value) == (6, 3)


def test_the_final_is_replayed_only_if_the_unbeaten_player_loses_it():
    event = Evening("double_elimination", 2)
    event.beat(1, 2)
    event.beat(2, 1)
    assert event["final-2-0"].state == State.READY
    event.record(event["final-1-0"], 1)
    event.refresh()
    assert event.layout.finished
    assert event.places == {1: 1, 2: 2}


def test_places_run_through_main_consolation_and_last_chance():
    event = Evening("consolation", 8, last_chance=True).finish()
    assert list(event.places.values()) == [1, 2, 3, 4, 5, 6, 7, 7]
    assert event["consolation-3-0"].winner == 3


def test_a_third_place_match_separates_the_beaten_semi_finalists():
    assert Evening("knockout", 5).finish().places == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5}
    assert Evening("knockout", 5, third_place=True).finish().places == {n: n for n in range(1, 6)}


def test_a_correction_reseats_later_matches_and_drops_their_results():
    event = Evening("knockout", 4).finish()
    event.record(event["main-1-0"], 4)
    event.refresh()
    assert (event["main-2-0"].seats, event["main-2-0"].state) == ((4, 2), State.READY)


def test_a_swap_exchanges_two_seats():
    event = Evening("knockout", 4)
    event.field = replace(event.field, swaps=((("main-1-0", 1), ("main-1-1", 0)),))
    event.refresh()
    assert [f.seats for f in event.ready] == [(1, 2), (4, 3)]


def test_a_series_ends_at_a_majority():
    assert tally([0, 1], 3).winner is None
    assert tally([1, 1, 0], 3) == tally([1, 1], 3)
    assert (tally([0, 1, 1], 3).score, tally([0, 1, 1], 3).winner) == ((1, 2), 1)


def test_the_time_left_is_the_longest_chain_of_matches():
    def hours(event):
        return minutes_left(event.spec, event.field, event.layout, lambda _: 60, lambda _: 48) / 60

    knockout = Evening("knockout", 13)
    assert hours(knockout) == 4
    knockout.play_round()
    assert hours(knockout) == 3
    assert hours(knockout.finish()) == 0
    assert hours(Evening("consolation", 16)) == 6
    assert hours(Evening("groups", 8)) == 3 + 2
    assert hours(Evening("swiss", 8, rounds=5)) == 5
    assert hours(Evening("lives", 8)) == 6


def match(winner, *prs):
    return Played(winner, [Rated(pr, 50) for pr in prs])


def test_ubc_gives_a_point_for_the_win_and_one_for_the_lower_pr():
    matches = [match(0, 5.0, 4.0), match(1, 3.0001, 3.0004), match(0)]
    assert ubc_tally(matches, 3, eliminates=False).score == (3, 3)


def test_a_ubc_series_stops_at_a_safe_lead_and_a_tie_goes_to_the_lower_pr():
    assert ubc_tally([match(0, 1, 2)], 3, eliminates=True).winner is None
    assert ubc_tally([match(0, 1, 2)] * 2, 3, eliminates=True).winner == 0
    assert ubc_tally([match(0, 1, 2)] * 2, 3, eliminates=False).winner is None
    assert ubc_tally([match(0, 6, 2)], 1, eliminates=True).winner == 1


def test_an_average_pr_pools_the_decisions():
    assert round(pooled([Rated(5.0, 30), Rated(10.0, 100)]), 3) == 8.846
