"""Round-robin groups, then a knockout that keeps group-mates apart."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from .. import all_play_all, brackets, graphs
from ..bracket_format import nodes_of
from ..format import Format, Option, option
from ..matching import cheapest_matching
from ..standings import places, records, table
from ..values import (
    BYE,
    UNDECIDED,
    Field,
    Fixture,
    FixtureSlot,
    Flight,
    Layout,
    Outcome,
    Seat,
    Standing,
    State,
    Vacancy,
)
from ..values import gettext_noop as _
from .knockout import THIRD_PLACE, Knockout

_UNQUALIFIED_RANK = 7


@dataclass(frozen=True, kw_only=True)
class Groups(Format):
    key = term = "groups"
    name = _("Groups, then knockout")
    summary = _("All play all in small [groups], and the best of each go on to a knockout.")
    position = 70
    useful_tie_breaks = all_play_all.TIE_BREAKS
    seats_by_table = True
    has_plain_table = True
    shows_crosstables = True

    group_size: int = option(Option(_("Players in a group"), 4, bounds=(3, 16)))
    qualifiers: int = option(Option(_("Qualifiers from each group"), 2, bounds=(1, 4)))
    double_round: bool = option(all_play_all.DOUBLE_ROUND)
    third_place: bool = option(THIRD_PLACE)
    wait_for_play_offs: bool = option(
        Option(
            _("Hold a play-off when a qualifying place is tied"),
            False,
            _("The knockout waits until you record it. Otherwise the better seed qualifies."),
        )
    )

    @property
    def knockout(self) -> Knockout:
        return Knockout(third_place=self.third_place)

    def fault(self, field: Field | None) -> str:
        too_many = self.qualifiers >= self.group_size
        return _("A group must have more players than qualifiers.") if too_many else ""

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        groups = deal(field.entrants, self.group_size)
        # A lone group sends two, so that there is a final.
        wanted = max(self.qualifiers, 2 if len(groups) == 1 else 1)
        played, tables, play_offs_due = [], [], []
        through: list[list[Seat]] = []
        depth: dict[int, brackets.Depth] = {}
        for number, members in enumerate(groups, 1):
            rounds = all_play_all.schedule(members, double=self.double_round)
            offset = (number - 1) * self.group_size
            fixtures = all_play_all.fixtures(
                field, outcomes, rounds, any_order=self.any_order, group=number, offset=offset
            )
            rows, contenders = self._table(field, members, fixtures)
            if not all(fixture.state.is_settled for fixture in fixtures):
                undecided = set(members)
                through.append([UNDECIDED] * len(members))
            else:
                tied = _level_for_last_place(field, contenders, wanted)
                undecided = tied if self.wait_for_play_offs else set()
                play_offs_due += [number] if undecided else []
                through.append(_qualifiers(field, contenders, wanted, undecided))
            for row in rows:
                waiting = row.entrant in undecided and row.entrant not in field.left
                depth[row.entrant] = (
                    brackets.STILL_IN if waiting else (_UNQUALIFIED_RANK, row.place, 0)
                )
            played += fixtures
            tables.append(rows)
        seats = qualifying_seeds(tuple(min(wanted, len(members)) for members in groups))
        size = graphs.bracket_size(len(seats))
        seeds = [through[group][rank] for group, rank in seats] + [BYE] * (size - len(seats))
        nodes = nodes_of(self.knockout, size, field.swaps)
        knockout = brackets.resolve(nodes, seeds, outcomes, field.left)
        everything = (*played, *knockout)
        return Layout(
            everything,
            brackets.standings(field, knockout, played, depth),
            finished=all(fixture.state.is_settled for fixture in everything),
            groups=tuple(tables),
            play_offs_due=tuple(play_offs_due),
            flight_winners=brackets.flight_winners(field, knockout),
            prize_places=wanted,
        )

    def _table(
        self, field: Field, members: Sequence[int], fixtures: Sequence[Fixture]
    ) -> tuple[tuple[Standing, ...], list[Standing]]:
        """A group's table, and those of it who can qualify."""
        walkovers = [f for f in fixtures if f.state == State.FORFEIT and not f.outcome]
        unfinished = {p for f in walkovers for p in f.players if p != f.winner}
        struck = all_play_all.strike_early_leavers(field, fixtures)
        ahead = {member: (member in struck, member in unfinished) for member in members}
        record = records(members, fixtures, self.win_marks)
        rows = {row.entrant: row for row in table(record, self.tie_breaks, field, ahead=ahead)}
        # Moved down only now, so that leaving does not alter the tie-breaks between the others.
        passed_over = set(field.leavers(Vacancy.PASSED_OVER))
        barred = field.disqualified & passed_over
        order = places({entrant: (entrant in barred, row.place) for entrant, row in rows.items()})
        placed = tuple(replace(rows[entrant], place=place) for entrant, place in order)
        return placed, [row for row in placed if row.entrant not in unfinished | passed_over]

    def is_knockout(self, flight: str) -> bool:
        return flight != Flight.GROUP

    def calls_in_turn(self) -> bool:
        return not self.any_order

    def can_swap(self, flight: str) -> bool:
        return self.is_knockout(flight)

    def with_swap(self, field: Field, one: FixtureSlot, other: FixtureSlot) -> Field:
        return self.knockout.with_swap(field, one, other)

    def vacancy(self, layout: Layout, leaver: int, begun: Set[str]) -> Vacancy | None:
        """While the groups go on their seat is given away, undoing no match that has begun."""
        knockout = [fixture for fixture in layout.fixtures if not fixture.group]
        seated = {player for fixture in knockout for player in fixture.players}
        under_way = {player for f in knockout if f.key in begun for player in f.players}
        unplayed = any(f.group and not f.state.is_settled for f in layout.fixtures)
        if not (unplayed or layout.play_offs_due):
            return None if leaver in seated else Vacancy.REPLACED
        groups = ({row.entrant for row in rows} for rows in layout.groups)
        if not next(group for group in groups if leaver in group) & under_way:
            return Vacancy.PASSED_OVER
        return None if leaver in under_way else Vacancy.REPLACED


def deal(entrants: Sequence[int], size: int) -> list[list[int]]:
    """Snake the seeds into groups of at most `size`, and never of one."""
    count = max(1, min(-(-len(entrants) // size), len(entrants) // 2))
    groups: list[list[int]] = [[] for _ in range(count)]
    for position, entrant in enumerate(entrants):
        lap, step = divmod(position, count)
        groups[count - 1 - step if lap % 2 else step].append(entrant)
    return groups


@lru_cache(maxsize=64)
def qualifying_seeds(counts: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """(group, rank) for each seed of the knockout, given how many go on from each group.

    Group winners take the best seeds, and so the byes. Each later rank takes the next seeds,
    shared out so that group-mates meet as late as they can.
    """
    size = graphs.bracket_size(sum(counts))
    line = {seed: position for position, seed in enumerate(graphs.seed_lines(size))}
    seeds: list[tuple[int, int]] = [(group, 0) for group in range(len(counts))]
    for rank in range(1, max(counts)):
        groups = [group for group, count in enumerate(counts) if count > rank]
        mates = {g: [line[s] for s, (own, _) in enumerate(seeds) if own == g] for g in groups}
        free = range(len(seeds), len(seeds) + len(groups))
        costs = {
            (group, len(counts) + seed): sum(
                16 ** (size.bit_length() - (mate ^ line[seed]).bit_length())
                for mate in mates[group]
            )
            for group in groups
            for seed in free
        }
        seeds += [(g, rank) for g, _ in sorted(cheapest_matching(costs), key=lambda p: p[1])]
    return tuple(seeds)


def _level_for_last_place(field: Field, contenders: Sequence[Standing], wanted: int) -> set[int]:
    """Those who share a place that some of them, but not all, would qualify from."""
    staying = [
        *contenders[:wanted],
        *(r for r in contenders[wanted:] if r.entrant not in field.left),
    ]
    if len(staying) <= wanted or staying[wanted - 1].place != staying[wanted].place:
        return set()
    level = {row.entrant for row in staying if row.place == staying[wanted].place}
    return level if len(level.difference(field.left)) > 1 else set()


def _qualifiers(
    field: Field, contenders: Sequence[Standing], wanted: int, undecided: set[int]
) -> list[Seat]:
    """Who takes each of a finished group's seats, its winner's first."""
    order = [row.entrant for row in contenders]
    seats: list[Seat] = [*order[:wanted]]
    reserves = order[wanted:]
    # In the order of leaving, so that no reserve is moved again by a later departure.
    for leaver in field.leavers(Vacancy.REPLACED):
        if leaver in seats:
            seats[seats.index(leaver)] = reserves.pop(0) if reserves else BYE
        elif leaver in reserves:
            reserves.remove(leaver)
    return [UNDECIDED if seat in undecided else seat for seat in seats] + [BYE] * wanted
