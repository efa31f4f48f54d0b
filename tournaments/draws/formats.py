"""The one door to every format."""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from . import brackets, graphs, groups, round_robin, swiss
from .settle import settle
from .standings import Record, final_table, no_shows, records, table
from .values import (
    BYE,
    Field,
    Fixture,
    Flight,
    Format,
    Layout,
    Outcome,
    Pair,
    Spec,
    State,
    fixture_key,
)


def draw(format_: Format, entrants: Sequence[int]) -> tuple[int | None, ...]:
    """`Field.seeds` for entrants listed best first."""
    byes = graphs.bracket_size(len(entrants)) - len(entrants) if format_.is_bracket else 0
    return (*entrants, *[None] * byes)


def lot(seed: str, name: str) -> str:
    """A name's ticket in a random draw, lowest first. Anybody can check it with `sha256sum`."""
    return hashlib.sha256(f"{seed}:{name}".encode()).hexdigest()


def default_rounds(entrants: int) -> int:
    """Enough Swiss rounds to leave one player unbeaten."""
    return max(1, (entrants - 1).bit_length())


def lay_out(spec: Spec, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
    if spec.format == Format.GROUPS:
        return groups.lay_out(spec, field, outcomes)
    if spec.format.is_paired_by_round:
        return _by_round(spec, field, outcomes)
    if spec.format.is_bracket:
        nodes = graphs.build(spec, len(field.seeds), field.swaps)
        seeds = [BYE if seed is None else seed for seed in field.seeds]
        fixtures = brackets.resolve(nodes, seeds, outcomes, field.left)
        return Layout(
            tuple(fixtures),
            brackets.standings(field, fixtures),
            all(fixture.state.is_settled for fixture in fixtures),
            flight_winners=brackets.flight_winners(field, fixtures),
        )
    return _all_play_all(spec, field, outcomes)


def _all_play_all(spec: Spec, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
    fixtures = round_robin.fixtures(spec, field, outcomes, field.entrants)
    struck = round_robin.strike_early_leavers(field, fixtures)
    record = records(field.entrants, fixtures, spec.win_marks)
    absent = no_shows(record, field)
    ahead = {e: (e in field.disqualified, e in struck, e in absent) for e in record}
    rows = table(record, spec.tie_breaks, field, ahead=ahead)
    finished = all(fixture.state.is_settled for fixture in fixtures)
    return Layout(tuple(fixtures), final_table(rows, field) if finished else rows, finished)


def next_round(spec: Spec, field: Field, layout: Layout, seed: str) -> tuple[Pair, ...]:
    """Pair the next round of a Swiss or lives event. The same inputs give the same round."""
    active = {row.entrant: row for row in layout.standings if row.still_in}
    entrants = [entrant for entrant in field.entrants if entrant in active]
    if not field.rounds:
        return tuple(swiss.first_round(entrants))
    opponents = defaultdict(list)
    walkovers = Counter(f.winner for f in layout.fixtures if f.state == State.FORFEIT)
    for fixture in layout.fixtures:
        if len(fixture.players) == 2:
            one, two = fixture.players
            opponents[one].append(two)
            opponents[two].append(one)
    by_lives = spec.format == Format.LIVES
    contenders = [
        swiss.Contender(
            e, -row.losses if by_lives else row.score, tuple(opponents[e]), row.byes, walkovers[e]
        )
        for e in entrants
        for row in [active[e]]
    ]
    number = len(field.rounds) + 1
    rng = random.Random(f"{seed}:{number}")
    return tuple(swiss.pair_round(contenders, 0 if by_lives else spec.rounds - number, rng))


def _by_round(spec: Spec, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
    fixtures = []
    for number, pairs in enumerate(field.rounds, 1):
        for index, (one, two) in enumerate(pairs):
            key = fixture_key(Flight.MAIN, number, index)
            seats = (one, BYE if two is None else two)
            blank = Fixture(key, Flight.MAIN, number, index, seats, State.PENDING)
            fixtures.append(settle(blank, outcomes.get(key), field.left))
    # A Swiss match that is put off holds up the result, but not the next round.
    waiting = [fixture for fixture in fixtures if not fixture.state.is_settled]
    blocking = [f for f in waiting if spec.format == Format.LIVES or f.key not in field.put_off]
    if any(fixture.round == len(field.rounds) for fixture in blocking):
        for fixture in fixtures:
            fixture.counts = fixture.state != State.BYE or fixture.round < len(field.rounds)
    record = records(field.entrants, fixtures, spec.win_marks)
    active = [entrant for entrant in record if entrant not in field.left]
    absent = no_shows(record, field)
    ahead: dict[int, tuple[int, ...]] = {e: (e in field.disqualified, e in absent) for e in record}
    if spec.format == Format.LIVES:
        active = [entrant for entrant in active if record[entrant].losses < spec.lives]
        alive = set(active)
        for entrant, own in record.items():
            barred, no_show = ahead[entrant]
            is_out = entrant not in alive
            ahead[entrant] = (barred, is_out, no_show, -_last_round(own) if is_out else own.losses)
    more = len(active) > 1 and (spec.format == Format.LIVES or len(field.rounds) < spec.rounds)
    rows = table(record, spec.tie_breaks, field, ahead=ahead, still_in=active)
    finished = not waiting and not more
    return Layout(
        tuple(fixtures),
        final_table(rows, field) if finished else rows,
        finished,
        round_due=more and not blocking,
    )


def _last_round(record: Record) -> int:
    return record.meetings[-1].round if record.meetings else 0
