"""What the formats that pair each round from the table have in common."""

import random
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from . import swiss_pairing
from .format import Format, Option, option
from .settle import settle
from .standings import Record, final_table, no_shows, records, table
from .values import (
    BYE,
    Field,
    Fixture,
    FixtureSlot,
    Flight,
    Layout,
    Outcome,
    Pair,
    Standing,
    State,
    TieBreak,
    fixture_key,
)
from .values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class RoundFormat(Format):
    largest_field = 1024
    useful_tie_breaks = frozenset(TieBreak)
    pairs_rounds = True
    has_plain_table = True

    auto_rounds: bool = option(
        Option(_("Pair each round as soon as the last is over"), True, changes_in_play=True)
    )

    @abstractmethod
    def rounds_after(self, number: int) -> int | None:
        """How many rounds follow this one; None if they go on until one player is left."""

    def is_out(self, record: Record) -> bool:
        return False

    def precedence(self, record: Record, *, active: bool, no_show: bool) -> tuple[int, ...]:
        """What orders the table ahead of the score, smaller first."""
        return (no_show,)

    def pairing_score(self, row: Standing) -> int:
        """Opponents should have the same."""
        return row.score

    def holds_up_next_round(self, fixture: Fixture, field: Field) -> bool:
        return True

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        fixtures, latest = fixtures_of_rounds(field, outcomes), len(field.rounds)
        waiting = [fixture for fixture in fixtures if not fixture.state.is_settled]
        blocking = [fixture for fixture in waiting if self.holds_up_next_round(fixture, field)]
        if any(fixture.round == latest for fixture in blocking):
            for fixture in fixtures:
                fixture.counts = fixture.state != State.BYE or fixture.round < latest
        record = records(field.entrants, fixtures, self.win_marks)
        out = {entrant for entrant, own in record.items() if self.is_out(own)}
        active, absent = set(record).difference(out, field.left), no_shows(record, field)
        ahead = {
            e: (
                e in field.disqualified,
                *self.precedence(own, active=e in active, no_show=e in absent),
            )
            for e, own in record.items()
        }
        rows = table(record, self.tie_breaks, field, ahead=ahead, still_in=active, out=out)
        more = len(active) > 1 and self.rounds_after(latest) != 0
        finished = not waiting and not more
        rows = final_table(rows, field) if finished else rows
        return Layout(tuple(fixtures), rows, finished, round_due=more and not blocking)

    def last_rounds(self, fixtures: Sequence[Fixture]) -> dict[str, int]:
        return {Flight.MAIN: self.rounds_after(0) or 0}

    def pairs_by_itself(self) -> bool:
        return self.auto_rounds

    def next_round(self, field: Field, layout: Layout, seed: str) -> tuple[Pair, ...]:
        active = {row.entrant: row for row in layout.standings if row.still_in}
        rows = [active[entrant] for entrant in field.entrants if entrant in active]
        if not field.rounds:
            return tuple(swiss_pairing.first_round([row.entrant for row in rows]))
        opponents = defaultdict(list)
        for one, two in (f.players for f in layout.fixtures if len(f.players) == 2):
            opponents[one].append(two)
            opponents[two].append(one)
        walkovers = Counter(f.winner for f in layout.fixtures if f.state == State.FORFEIT)
        contenders = [
            swiss_pairing.Contender(
                row.entrant,
                self.pairing_score(row),
                tuple(opponents[row.entrant]),
                row.byes,
                walkovers[row.entrant],
            )
            for row in rows
        ]
        number = len(field.rounds) + 1
        rng = random.Random(f"{seed}:{number}")
        return tuple(swiss_pairing.pair_round(contenders, self.rounds_after(number) or 0, rng))

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        return ""

    def open_byes(self, field: Field, layout: Layout, begun: Set[str]) -> list[Fixture]:
        # A bye that counts is of a round that is over.
        return [f for f in layout.fixtures if not f.counts and f.winner not in field.left]

    def with_latecomer(self, field: Field, entrant: int, bye: Fixture | None) -> Field:
        field = replace(field, seeds=(*field.seeds, entrant))
        return _seated(field, {(bye.key, 1): entrant}) if bye else field

    def can_swap(self, flight: str) -> bool:
        return True

    def with_swap(self, field: Field, one: FixtureSlot, other: FixtureSlot) -> Field:
        seats = {f.key: f.players for f in fixtures_of_rounds(field, {})}
        return _seated(field, {one: seats[other[0]][other[1]], other: seats[one[0]][one[1]]})

    def withdraws_no_show(self, round_: int, latest: int) -> bool:
        """Somebody who has gone home would give a free win in every later round."""
        return round_ == latest and self.rounds_after(round_) != 0

    def with_return(self, field: Field, layout: Layout, entrant: int) -> Field:
        """They take the empty seat of the bye, in a round that was paired without them."""
        is_in = any(row.entrant == entrant and row.still_in for row in layout.standings)
        for bye in self.open_byes(field, layout, frozenset()) if is_in else ():
            if not any(entrant in pair for pair in field.rounds[-1]):
                return _seated(field, {(bye.key, 1): entrant})
        return field


def fixtures_of_rounds(field: Field, outcomes: Mapping[str, Outcome]) -> list[Fixture]:
    fixtures = []
    for number, pairs in enumerate(field.rounds, 1):
        for index, (one, two) in enumerate(pairs):
            key = fixture_key(Flight.MAIN, number, index)
            seats = (one, BYE if two is None else two)
            blank = Fixture(key, Flight.MAIN, number, index, seats, State.PENDING)
            fixtures.append(settle(blank, outcomes.get(key), field.left))
    return fixtures


def _seated(field: Field, changes: Mapping[FixtureSlot, int]) -> Field:
    rounds = tuple(
        tuple(
            (changes.get((key, 0), one), changes.get((key, 1), two))
            for index, (one, two) in enumerate(pairs)
            for key in [fixture_key(Flight.MAIN, number, index)]
        )
        for number, pairs in enumerate(field.rounds, 1)
    )
    return replace(field, rounds=rounds)
