"""Team events of every format, with random forfeits, reserves and corrections."""

import os
import random
from contextlib import suppress

import pytest

from clubs import services as clubs
from common.errors import Conflict, Invalid
from tests.tournaments.desk import ENDING_FORMATS
from tournaments import audit, services, subjects
from tournaments.models import Pairing
from tournaments.presenting import Draw
from tournaments.services import rosters

SEEDS = range(int(os.environ.get("BGSITE_TEST_EVENTS", 1)))
UPSETS = 10


def upset(rng, director, tournament):
    """One ruling, which may well not apply."""
    pairings = [p for p in tournament.pairings.with_players() if len(p.sides) == 2]
    pairing = rng.choice(pairings)
    one = rng.choice(pairing.sides)
    anybody = str(rng.choice(one.roster))
    table, subject, name, body = rng.choice(
        [
            *[(subjects.PAIRING, pairing, "correct", {"winner": str(one)})] * 3,
            *[(subjects.PAIRING, pairing, "reserve", {"player": anybody})] * 3,
            (subjects.PAIRING, pairing, "forfeit", {"player": str(one), "stays_in": True}),
            (subjects.PAIRING, pairing, "forfeit", {}),
            (subjects.PAIRING, pairing, "void", {"replay": rng.random() < 0.5}),
            (subjects.PAIRING, pairing, "advance", {"player": str(one)}),
            (subjects.PAIRING, pairing, "put-off", {}),
            (subjects.PAIRING, pairing, "swap", {"player": str(one), "other": anybody}),
            (subjects.ENTRY, one, rng.choice(["withdraw", "disqualify", "reinstate"]), {}),
        ]
    )
    subject = table.find(subject.pk, director)
    with suppress(Conflict, Invalid):
        table.actions[name](director, subject).perform(
            body | {"reason": "Why not", "confirm": True}
        )


def assert_results_follow_from_boards(tournament):
    draw = Draw(tournament)
    for card in draw.cards_for(draw.fixtures.all):
        seated = [
            pk for board in card.boards[: tournament.team_size] for pk in board.fixture.players
        ]
        assert len(seated) == len(set(seated))
        if card.fixture.outcome and not card.row.ruling:
            won = [
                sum(b.sides[side].won for b in card.boards[: tournament.team_size])
                for side in (0, 1)
            ]
            assert won == (card.score or [0, 0])
            if won[0] != won[1]:
                assert card.winner == card.sides[won[1] > won[0]].entry


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("format_", ENDING_FORMATS)
def test_a_team_event_ends_and_places_every_team(format_, seed, club, director):
    rng = random.Random(f"{format_}:{seed}")
    size, count = rng.choice([2, 2, 3]), rng.randint(3, 4 if seed == 0 else 7)
    settings = {"format": format_, "team_size": size, "mode": "over_the_board", "seeding": "manual"}
    tournament = services.create_tournament(director, club, name="Teams", **settings)
    for name in "ABCDEFG"[:count]:
        names = [f"{name}{number}" for number in range(size + rng.choice([-1, 0, 1, 1]))]
        team = rosters.new_team(name, [clubs.guest_named(club, each) for each in names])
        rosters.enter_team(director, tournament, team)
    services.start(director, tournament)

    upsets = UPSETS
    while tournament.is_running or upsets:
        ready = list(Pairing.objects.played_in(tournament).filter(state="ready").with_players())
        if upsets and (not ready or rng.random() < 0.5):
            upsets -= 1
            upset(rng, director, tournament)
            assert not list(audit.disagreements())
        else:
            assert ready, "the event is stuck"
            board = rng.choice(ready)
            services.submit_result(director, board, winner=rng.choice(board.sides))
        tournament.refresh_from_db()
    assert_results_follow_from_boards(tournament)
    places = [entry.place for entry in tournament.entries.in_the_draw()]
    assert len(places) == count and all(1 <= place <= count for place in places)
    assert not tournament.pairings.filter(state__in=["ready", "pending"])
