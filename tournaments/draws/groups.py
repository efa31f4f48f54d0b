"""Round-robin groups, then a knockout that keeps group-mates apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from . import brackets, graphs, round_robin
from .matching import cheapest_matching
from .standings import places, records, table
from .values import BYE, UNDECIDED, Field, Fixture, Layout, Outcome, Seat, Spec, Standing, State

_UNQUALIFIED_RANK = 7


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


def places_on_offer(spec: Spec, groups: int) -> int:
    """How many go on from each group. A lone group sends two, so that there is a final."""
    return max(spec.qualifiers, 2 if groups == 1 else 1)


def lay_out(spec: Spec, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
    groups = deal(field.entrants, spec.group_size)
    wanted = places_on_offer(spec, len(groups))
    played, tables, play_offs_due = [], [], []
    through: list[list[Seat]] = []
    depth: dict[int, brackets.Depth] = {}
    for number, members in enumerate(groups, 1):
        fixtures = round_robin.fixtures(spec, field, outcomes, members, number)
        rows, out = _table(spec, field, members, fixtures)
        contenders = [row for row in rows if row.entrant not in out]
        if not all(fixture.state.is_settled for fixture in fixtures):
            undecided = set(members)
            through.append([UNDECIDED] * len(members))
        else:
            undecided = (
                _level_for_last_place(field, contenders, wanted) if spec.awaits_play_offs else set()
            )
            play_offs_due += [number] if undecided else []
            through.append(_qualifiers(field, contenders, wanted, undecided))
        for row in rows:
            waiting = row.entrant in undecided and row.entrant not in field.left
            depth[row.entrant] = brackets.STILL_IN if waiting else (_UNQUALIFIED_RANK, row.place, 0)
        played += fixtures
        tables.append(rows)
    seats = qualifying_seeds(tuple(min(wanted, len(members)) for members in groups))
    size = graphs.bracket_size(len(seats))
    seeds = [through[group][rank] for group, rank in seats] + [BYE] * (size - len(seats))
    knockout = brackets.resolve(graphs.build(spec, size, field.swaps), seeds, outcomes, field.left)
    everything = (*played, *knockout)
    return Layout(
        everything,
        brackets.standings(field, knockout, played, depth),
        finished=all(fixture.state.is_settled for fixture in everything),
        groups=tuple(tables),
        play_offs_due=tuple(play_offs_due),
        flight_winners=brackets.flight_winners(field, knockout),
    )


def _table(
    spec: Spec, field: Field, members: Sequence[int], fixtures: Sequence[Fixture]
) -> tuple[tuple[Standing, ...], set[int]]:
    """A group's table, and those of it who cannot qualify."""
    walkovers = [f for f in fixtures if f.state == State.FORFEIT and not f.outcome]
    unfinished = {p for f in walkovers for p in f.players if p != f.winner}
    struck = round_robin.strike_early_leavers(field, fixtures)
    ahead = {member: (member in struck, member in unfinished) for member in members}
    rows = table(records(members, fixtures, spec.win_marks), spec.tie_breaks, field, ahead=ahead)
    # Moved down only now, so that leaving does not alter the tie-breaks between the others.
    barred = field.disqualified & field.passed_over
    by_entrant = {row.entrant: row for row in rows}
    order = places({row.entrant: (row.entrant in barred, row.place) for row in rows})
    rows = tuple(replace(by_entrant[entrant], place=place) for entrant, place in order)
    return rows, unfinished | field.passed_over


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
    for leaver in (entrant for entrant in field.left if entrant in field.replaced):
        if leaver in seats:
            seats[seats.index(leaver)] = reserves.pop(0) if reserves else BYE
        elif leaver in reserves:
            reserves.remove(leaver)
    return [UNDECIDED if seat in undecided else seat for seat in seats] + [BYE] * wanted
