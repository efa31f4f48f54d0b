"""When events will end that share players, tables and a timetable. Times are minutes from now."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from .format import Format
from .values import UNDECIDED, Field, Fixture, Flight, Layout

_GROUPS = "groups"


@dataclass(frozen=True, slots=True)
class Job:
    """A match that is still to be finished. Its names are its own event's."""

    event: str
    names: tuple[Hashable, ...]
    """Its own, and that of any stage whose end is waited for."""
    after: tuple[Hashable, ...]
    minutes: float
    people: Sequence[int] = ()
    tables: int = 0
    not_before: float = 0
    in_play: bool = False


def chains(
    format_: Format, field: Field, layout: Layout
) -> Iterator[tuple[Fixture | int, tuple[Hashable, ...], tuple[Hashable, ...]]]:
    """Each unplayed fixture with its `names` and `after`; or its round, if it is not yet paired."""
    latest: dict[int, str] = {}
    for fixture in (each for each in layout.fixtures if not each.state.is_settled):
        after = [*fixture.winners_of, *fixture.losers_of, *map(latest.get, fixture.players)]
        after.append(_GROUPS if UNDECIDED in fixture.seats else None)
        latest.update(dict.fromkeys(fixture.players, fixture.key))
        stage = _GROUPS if fixture.flight == Flight.GROUP else len(field.rounds)
        yield fixture, (fixture.key, stage), tuple(filter(None, after))
    paired, left = len(field.rounds), sum(not row.is_out for row in layout.standings)
    for number in range(0 if layout.finished else format_.rounds_to_pair(field, layout)):
        for __ in range(max(1, left // 2)):
            yield paired + number + 1, (paired + number + 1,), (paired + number,)


def finishes(
    jobs: Sequence[Job], tables: int | None, next_start: Callable[[float], float]
) -> dict[str, float]:
    """By event. Each event's jobs come in an order in which they can be played, the main one first.

    `next_start` gives the first moment, from the one given, at which a match can be called.
    """
    # The order in which they would start with a table for everybody is the order of the queue.
    ideal = [start for start, __ in _schedule(jobs, None, float, by_people=False)]
    order = sorted(range(len(jobs)), key=lambda n: (not jobs[n].in_play, ideal[n]))
    queue = [jobs[n] for n in order]
    found: dict[str, float] = defaultdict(float)
    for job, (__, end) in zip(queue, _schedule(queue, tables, next_start), strict=True):
        found[job.event] = max(found[job.event], end)
    return dict(found)


def _schedule(
    jobs: Iterable[Job],
    tables: int | None,
    next_start: Callable[[float], float],
    *,
    by_people: bool = True,
) -> Iterator[tuple[float, float]]:
    ends: dict[Hashable, float] = defaultdict(float)
    free_tables = [0.0] * (tables or 0)
    for job in jobs:
        people = job.people if by_people else ()
        taken = [heapq.heappop(free_tables) for __ in range(min(job.tables, len(free_tables)))]
        waits = [*(ends[job.event, name] for name in job.after), *(ends[p] for p in people)]
        start = 0 if job.in_play else max([job.not_before, *waits, *taken])
        if job.minutes and not job.in_play:
            start = next_start(start)
        end = start + job.minutes
        for name in (*people, *((job.event, name) for name in job.names)):
            ends[name] = max(ends[name], end)
        for was_free in taken:
            heapq.heappush(free_tables, max(was_free, end))
        yield start, end
