from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..format import Format, Option, option
from ..round_format import fixtures_of_rounds
from ..standings import final_table, no_shows, records, table
from ..values import Field, Fixture, Flight, Layout, Outcome, Pair, Standing, TieBreak
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class Arena(Format):
    """Each round is whoever happened to be free at one moment."""

    key = "arena"
    name = pairing_name = _("Arena")
    summary = _(
        "Players come and go for a set time, and are paired again as soon as they finish. "
        "Most wins takes it."
    )
    position = 80
    largest_field = 256
    useful_tie_breaks = frozenset(TieBreak) - {TieBreak.HEAD_TO_HEAD}
    pairs_rounds = has_plain_table = is_timed = True

    play_minutes: int = option(
        Option(
            _("Minutes of play"),
            60,
            _("Matches that have been paired by then are played to their end."),
            bounds=(5, 720),
            changes_in_play=True,
        )
    )

    def minutes_open(self) -> int:
        return self.play_minutes

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        fixtures = fixtures_of_rounds(field, outcomes)
        record = records(field.entrants, fixtures, self.win_marks)
        present, absent = set(record).difference(field.left), no_shows(record, field)
        # Going home early costs nobody the wins that they have.
        ahead = {e: (e in field.disqualified, e in absent) for e in record}
        rows = table(record, self.tie_breaks, field, ahead=ahead, still_in=present)
        if self.closed and all(fixture.state.is_settled for fixture in fixtures):
            return Layout(tuple(fixtures), final_table(rows, field), finished=True)
        is_due = not self.closed and bool(_pairs(fixtures, rows))
        return Layout(tuple(fixtures), rows, finished=False, round_due=is_due)

    def last_rounds(self, fixtures: Sequence[Fixture]) -> dict[str, int]:
        return {Flight.MAIN: 0}

    def next_round(self, field: Field, layout: Layout, seed: str) -> tuple[Pair, ...]:
        return _pairs(layout.fixtures, layout.standings)

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        return _("The arena’s time is up.") if self.closed else ""

    def with_latecomer(self, field: Field, entrant: int, bye: Fixture | None) -> Field:
        return replace(field, seeds=(*field.seeds, entrant))

    def withdraws_no_show(self, round_: int, latest: int) -> bool:
        return True


def _pairs(fixtures: Sequence[Fixture], rows: Sequence[Standing]) -> tuple[Pair, ...]:
    """Whoever was paired longest ago chooses first, and takes the nearest score.

    Two who have just met wait for somebody else, unless nobody else is there.
    """
    scores = {row.entrant: row.score for row in rows if row.still_in}
    busy = {e for each in fixtures if not each.state.is_settled for e in each.players}
    latest = {e: number for number, each in enumerate(fixtures) for e in each.players}
    free = sorted((e for e in scores if e not in busy), key=lambda e: latest.get(e, -1))
    pairs = []
    while free:
        one = free.pop(0)
        fresh = [e for e in free if len(scores) == 2 or latest.get(e, -1) != latest.get(one)]
        if fresh:
            other = min(fresh, key=lambda e: abs(scores[e] - scores[one]))
            free.remove(other)
            pairs.append((one, other))
    return tuple(pairs)
