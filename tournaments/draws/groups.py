"""Round-robin groups, then a knockout that keeps group-mates apart."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from . import brackets, graphs, round_robin
from .matching import cheapest_matching
from .standings import records, table
from .values import BYE, UNDECIDED, Field, Layout, Outcome, Seat, Spec, State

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


def lay_out(spec: Spec, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
    groups = deal(field.entrants, spec.group_size)
    played, tables, through = [], [], []
    depth: dict[int, brackets.Depth] = {}
    for number, members in enumerate(groups, 1):
        fixtures = round_robin.fixtures(spec, field, outcomes, members, number)
        # Whoever left with group matches unplayed cannot qualify.
        walkovers = [f for f in fixtures if f.state == State.FORFEIT and not f.outcome]
        quit_ = {p for f in walkovers for p in f.players if p != f.winner}
        ahead = {member: (int(member in quit_),) for member in members}
        rows = table(
            records(members, fixtures, spec.win_marks), spec.tie_breaks, field.pr, ahead=ahead
        )
        over = all(fixture.state.is_settled for fixture in fixtures)
        order: list[Seat] = [BYE if row.entrant in quit_ else row.entrant for row in rows]
        through.append(order if over else [UNDECIDED] * len(members))
        for row in rows:
            waiting = not over and row.entrant not in field.left
            depth[row.entrant] = brackets.STILL_IN if waiting else (_UNQUALIFIED_RANK, row.place, 0)
        played += fixtures
        tables.append(rows)
    wanted = max(spec.qualifiers, 2 if len(groups) == 1 else 1)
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
    )
