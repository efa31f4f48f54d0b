"""Every format at every size, through random results, withdrawals and corrections."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.tournaments.evening import Evening
from tournaments.draws import BYE, Flight, State, TieBreak, geometry

VARIANTS = [
    ("knockout", {}),
    ("knockout", {"third_place": True}),
    ("consolation", {}),
    ("consolation", {"last_chance": True}),
    ("consolation", {"progressive": False}),
    ("consolation", {"progressive": False, "last_chance": True}),
    ("double_elimination", {}),
    ("double_elimination", {"replay_final": False}),
    ("swiss", {}),
    ("swiss", {"tie_breaks": tuple(TieBreak)}),
    ("lives", {}),
    ("lives", {"lives": 4}),
    ("round_robin", {}),
    ("round_robin", {"double_round": True, "tie_breaks": (TieBreak.HEAD_TO_HEAD,)}),
    ("groups", {}),
    ("groups", {"group_size": 3, "qualifiers": 1, "double_round": True}),
    ("groups", {"group_size": 6, "qualifiers": 4, "third_place": True}),
]
SIZES = range(2, 66)
AWKWARD_SIZES = [*range(2, 10), 13, 17, 33]


def mishap(event, rng):
    played = [f for f in event.layout.fixtures if f.state == State.PLAYED]
    present = [e for e in event.field.entrants if e not in event.field.left]
    kind = rng.choice(["withdraw", "disqualify", "correct", "forfeit", "both absent"])
    if kind in ("withdraw", "disqualify") and present:
        before = set(event.outcomes)
        event.leave(rng.choice(present), kind == "disqualify")
        assert set(event.outcomes) >= before, "leaving undid a result"
    elif kind == "correct" and played:
        fixture = rng.choice(played)
        event.record(fixture, fixture.loser)
    elif event.ready:
        fixture = rng.choice(event.ready)
        event.record(fixture, fixture.seats[0] if kind == "forfeit" else None, State.FORFEIT)
    event.refresh()


@pytest.mark.parametrize("any_order", [False, True])
@pytest.mark.parametrize("double_round", [False, True])
def test_a_round_robins_fixtures_of_a_few_follow_from_their_own_outcomes(any_order, double_round):
    for size in range(3, 10):
        rng = random.Random(size)
        event = Evening("round_robin", size, any_order=any_order, double_round=double_round)
        while not event.layout.finished:
            if rng.random() < 0.3:
                mishap(event, rng)
            else:
                event.beat(*rng.choice(event.ready).seats)
            few = set(rng.sample(event.field.entrants, 2))
            own = {key: each for key, each in event.outcomes.items() if few & set(each.players)}
            others = set(event.field.left) - few
            expected = [
                f if f.state.is_settled or any_order else replace(f, state=State.PENDING)
                for f in event.layout.fixtures
                if few & set(f.seats) and not others & set(f.seats)
            ]
            assert event.spec.fixtures_of(event.field, own, few) == expected


@pytest.mark.parametrize(("format_", "options"), VARIANTS, ids=str)
def test_an_event_ends_with_everyone_placed_whatever_happens(format_, options):
    for size in AWKWARD_SIZES if options else SIZES:
        rng = random.Random(size)
        event = Evening(format_, size, **options)
        for step in range(200):
            live = [player for fixture in event.ready for player in fixture.seats]
            assert len(live) == len(set(live)), f"{size}: somebody is in two live matches"
            assert not set(live) & set(event.field.left)
            if event.layout.finished:
                break
            assert live, f"{size}: stuck"
            # A large round robin has dozens of rounds; after a few, enter all that is left.
            rush = step > 1 and format_ == "round_robin"
            for fixture in event.layout.fixtures if rush else event.ready:
                if not fixture.state.is_settled and (rush or rng.random() < 0.95):
                    event.record(fixture, rng.choice(fixture.seats))
            event.refresh()
            if step < 7 and rng.random() < 0.6:
                mishap(event, rng)
        assert event.layout.finished, f"{size}: never ended"
        assert sorted(row.entrant for row in event.layout.standings) == list(range(1, size + 1))
        places = [row.place for row in event.layout.standings]
        if event.layout.was_contested:
            # First place may be empty, and then whoever leads shares second.
            assert all(p in (2, 1 + places.index(p)) for p in places)
        assert places == sorted(places) and places[-1] <= size


@pytest.mark.parametrize(("format_", "options"), VARIANTS[:8] + VARIANTS[10:12], ids=str)
def test_without_mishaps_there_is_one_champion_and_losses_add_up(format_, options):
    for size in AWKWARD_SIZES:
        event = Evening(format_, size, **options).finish(random.Random(size).choice)
        champion, *others = event.layout.standings
        assert [champion.place, others[0].place] == [1, 2]
        losses = {row.losses for row in others}
        if format_ == "lives":
            assert losses == {event.spec.lives}
        elif format_ == "double_elimination" and not options:
            assert losses == {2}
            assert champion.losses < 2
        elif format_ != "double_elimination":
            assert champion.losses == 0


def test_a_knockout_has_its_byes_in_round_one_and_spread_evenly():
    for size in [*SIZES, 129, 200, 255, 256]:
        fixtures = Evening("knockout", size).layout.fixtures
        assert {f.round for f in fixtures if f.state == State.BYE} <= {1}
        byes = [f.state == State.BYE for f in fixtures if f.round == 1]
        width = len(byes)
        while width := width // 2:
            counts = [sum(byes[i : i + width]) for i in range(0, len(byes), width)]
            assert max(counts) - min(counts) <= 1


def test_a_simple_consolation_takes_exactly_those_who_lost_their_first_match():
    for size in AWKWARD_SIZES:
        event = Evening("consolation", size, progressive=False).finish(random.Random(size).choice)
        main = [f for f in event.layout.fixtures if f.flight == Flight.MAIN]
        seen, expected = set(), set()
        for fixture in (f for f in main[:-1] if f.state == State.PLAYED):
            expected |= {fixture.loser} - seen
            seen |= set(fixture.seats)
        second = [f for f in event.layout.fixtures if f.flight == Flight.CONSOLATION]
        assert {player for f in second for player in f.players} == expected


def test_swiss_never_repeats_a_match_or_a_bye_up_to_a_full_round_robin():
    for size in range(2, 13):
        for seed in range(4):
            event = Evening("swiss", size, rounds=size - 1 + size % 2)
            event.seed = str(seed)
            event.finish(random.Random(seed).choice)
            assert max(Counter(event.meetings()).values()) == 1, (size, seed)
            assert max(row.byes for row in event.layout.standings) == size % 2


def test_swiss_in_a_large_field_pairs_equal_scores_without_rematches():
    event = Evening("swiss", 301, rounds=9)
    rng = random.Random(1)
    while not event.layout.finished:
        score = {row.entrant: row.score for row in event.layout.standings}
        gaps = [abs(score[a] - score[b]) for a, b in (f.seats for f in event.ready)]
        assert sum(gaps) <= 2 * len(event.field.rounds)
        event.play_round(rng.choice)
    assert max(Counter(event.meetings()).values()) == 1
    assert max(row.byes for row in event.layout.standings) == 1


@pytest.mark.parametrize("double", [False, True])
def test_in_a_round_robin_everybody_meets_everybody(double):
    for size in range(2, 12):
        met = Counter(Evening("round_robin", size, double_round=double).finish().meetings())
        assert len(met) == size * (size - 1) // 2
        assert set(met.values()) == {2 if double else 1}


@pytest.mark.parametrize(("qualifiers", "last_rounds"), [(2, 1), (3, 2), (4, 2)])
def test_group_mates_meet_again_as_late_as_they_can(qualifiers, last_rounds):
    for size in range(8, 66, 3):
        event = Evening("groups", size, group_size=5, qualifiers=qualifiers).finish()
        group = {row.entrant: n for n, rows in enumerate(event.layout.groups) for row in rows}
        lines = [s for f in event.layout.fixtures if f.key.startswith("main-1-") for s in f.seats]
        part = len(lines) >> last_rounds
        for start in range(0, len(lines), part):
            mates = [group[seat] for seat in lines[start : start + part] if seat in group]
            assert len(mates) == len(set(mates)), size


@pytest.mark.parametrize("size", [2, 3, 13, 33, 100, 128, 256])
@pytest.mark.parametrize(("format_", "options"), VARIANTS[3:7], ids=str)
def test_every_match_is_drawn_once_and_no_boxes_overlap(format_, options, size):
    fixtures = Evening(format_, size, **options).layout.fixtures
    for flight in Flight:
        own = [f for f in fixtures if f.flight == flight]
        sheets = geometry.sheets(own)
        drawn = [box.fixture.key for sheet in sheets for box in sheet.boxes]
        assert sorted(drawn) == sorted(f.key for f in own if BYE not in f.seats)
        for sheet in sheets:
            assert sheet.rows <= 16
            assert len(sheet.columns) <= 6
            for one, other in combinations(sheet.boxes, 2):
                assert one.x != other.x or abs(one.y - other.y) > geometry.BOX_HEIGHT
