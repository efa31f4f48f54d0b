"""What the formats that are one bracket from the start have in common."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from . import brackets, graphs, re_entry
from .format import Format, Option, option
from .values import BYE, Field, Fixture, FixtureSlot, Flight, Layout, Outcome, State
from .values import gettext_noop as _

Swaps = tuple[tuple[FixtureSlot, FixtureSlot], ...]


@dataclass(frozen=True, kw_only=True)
class BracketFormat(Format):
    shows_seeds = True

    re_entries: int | None = option(
        Option(
            _("Re-entries for each player"),
            None,
            _("A first-round loser can take a seat that would have been a bye."),
            bounds=(0, 64),
            changes_in_play=True,
        )
    )
    re_entry_minutes: int | None = option(
        Option(
            _("Minutes after the start until re-entry closes"),
            None,
            _("Those with a bye wait until then. If empty, a bye is open until its holder plays."),
            bounds=(1, 43_200),
            changes_in_play=True,
            needs="re_entries",
        )
    )

    def lower_flights(self, main: graphs.Tree) -> list[graphs.Node]:
        """The matches that the main flight's losers go on to."""
        return []

    def seeds(self, entrants: Sequence[int]) -> tuple[int | None, ...]:
        return (*entrants, *[None] * (graphs.bracket_size(len(entrants)) - len(entrants)))

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        nodes = nodes_of(self, len(field.seeds), field.swaps)
        seeds, re_entries = re_entry.seated(field, nodes, outcomes)
        fixtures = brackets.resolve(nodes, seeds, outcomes, field.left, re_entries)
        return Layout(
            tuple(fixtures),
            brackets.standings(field, fixtures),
            all(fixture.state.is_settled for fixture in fixtures),
            flight_winners=brackets.flight_winners(field, fixtures),
            re_entries=re_entries,
        )

    def sequel_of(self, key: str, size: int, swaps: Swaps) -> graphs.Sequel | None:
        """With it, a result can be stored without laying the whole bracket out again."""
        return None if self.re_entries else _sequels(self, size, swaps).get(key)

    def is_knockout(self, flight: str) -> bool:
        return True

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        if self.open_byes(field, layout, frozenset()):
            return ""
        return _("The draw has no bye left, so a latecomer can only be a substitute.")

    def open_byes(self, field: Field, layout: Layout, begun: Set[str]) -> list[Fixture]:
        """The lowest seed who has not played on comes first."""
        fixtures = layout.fixtures
        busy = {player for f in fixtures if f.key in begun for player in f.players}
        called = {player for f in fixtures if f.state == State.READY for player in f.players}
        holders = {
            fixture.players[0]: fixture
            for fixture in fixtures
            if (fixture.flight, fixture.round, len(fixture.players)) == (Flight.MAIN, 1, 1)
            and fixture.players[0] not in field.left
        }
        order = sorted(holders, key=lambda e: (e in busy, e in called, -field.seeds.index(e)))
        return [holders[entrant] for entrant in order]

    def with_latecomer(self, field: Field, entrant: int, bye: Fixture | None) -> Field:
        assert bye
        seeds = list(field.seeds)
        seeds[self._empty_seed(field, bye)] = entrant
        return replace(field, seeds=tuple(seeds))

    def with_re_entry(self, field: Field, entrant: int, lost: Fixture, bye: Fixture) -> Field:
        return re_entry.into(field, entrant, lost, self._empty_seed(field, bye))

    def _empty_seed(self, field: Field, bye: Fixture) -> int:
        nodes = nodes_of(self, len(field.seeds), field.swaps)
        empty = next(node for node in nodes if node.key == bye.key).sources[bye.seats.index(BYE)]
        assert isinstance(empty, graphs.Seed)
        return empty.number

    def can_swap(self, flight: str) -> bool:
        return True

    def with_swap(self, field: Field, one: FixtureSlot, other: FixtureSlot) -> Field:
        return replace(field, swaps=(*field.swaps, (one, other)))


@lru_cache(maxsize=64)
def nodes_of(format_: BracketFormat, size: int, swaps: Swaps) -> Sequence[graphs.Node]:
    """Every node of the bracket, each after the nodes that it depends on."""
    main = graphs.Tree(Flight.MAIN, [[graphs.Seed(seed) for seed in graphs.seed_lines(size)]])
    return graphs.swapped(main.nodes + format_.lower_flights(main), swaps)


@lru_cache(maxsize=64)
def _sequels(format_: BracketFormat, size: int, swaps: Swaps) -> dict[str, graphs.Sequel]:
    return graphs.sequels(nodes_of(format_, size, swaps))
