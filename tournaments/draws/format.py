"""What every format has. A format is one module in `formats/`, which is found by being there."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

from .values import (
    Field,
    Fixture,
    FixtureSlot,
    Layout,
    Outcome,
    Pair,
    TieBreak,
    Vacancy,
)
from .values import gettext_noop as _

FORMATS: dict[str, type["Format"]] = {}


@dataclass(frozen=True)
class Option:
    """A setting of a format, from which its form field and its API field both follow.

    It is a tick box, or with `bounds` a whole number. A number whose default is None may be empty.
    """

    label: str
    default: bool | int | None
    help: str = ""
    bounds: tuple[int, int] | None = None
    changes_in_play: bool = False
    needs: str = ""
    """Another option, without which a form does not ask for this one."""


def option(declared: Option) -> Any:
    """A field of a format's dataclass that the director sets."""
    return field(default=declared.default, metadata={"option": declared})


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    """A way to run an event, with the options that were chosen for it.

    Sentences that a method returns are untranslated, and empty when there is nothing to say.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    """For the settings form. `[words](term)` links to the glossary."""
    term: ClassVar[str] = ""
    """Its entry in the glossary."""
    position: ClassVar[int] = 100
    """In the list that a director chooses from."""
    largest_field: ClassVar[int] = 256
    useful_tie_breaks: ClassVar[Set[TieBreak]] = frozenset()
    seats_by_table: ClassVar[bool] = False
    """Whether tie-breaks can decide who plays next, and not only the final places."""
    pairs_rounds: ClassVar[bool] = False
    """Whether `next_round` makes each round once the last is over."""
    has_plain_table: ClassVar[bool] = False
    """Whether a result outside a bracket touches no other pairing, but as `calls_in_turn` says,
    until its group or round is over. It is then stored without laying the event out again."""
    has_fixed_pairs: ClassVar[bool] = False
    """Whether no result changes who meets whom, so that it can give `fixtures_of` a few."""
    shares_deadline: ClassVar[bool] = False
    """Whether the event's deadline is every match's. Otherwise its time is split between rounds."""
    is_standing: ClassVar[bool] = False
    """Whether it goes on until it is closed, with pairings that its players ask for. Each has its
    own days to be played in. It is made on a form of its own."""
    is_timed: ClassVar[bool] = False
    """Whether players come and go until `minutes_open` are over, and are paired once free."""
    pairing_name: ClassVar[str] = ""
    """What each pairing is called, in a format whose rounds mean nothing to its players."""
    shows_crosstables: ClassVar[bool] = False
    """Whether all play all, in the whole event or in each of its groups."""
    shows_seeds: ClassVar[bool] = False
    names_flights: ClassVar[bool] = False
    """Whether a round's name needs its flight's beside it."""

    tie_breaks: tuple[TieBreak, ...] = ()
    win_marks: int = 1
    """What a win earns in a table, unless its outcome says otherwise."""
    closed: bool = False
    """A standing or timed event makes no more pairings."""
    any_order: bool = False
    """The players arrange their matches, so those of a table may all be played at once."""

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            FORMATS[cls.key] = cls

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    def fault(self, field: Field | None) -> str:
        """What is wrong with these options, for an event that has this field if it has started."""
        return ""

    def at_the_start(self, entrants: int) -> Self:
        """With the options that were left open filled in."""
        return self

    def minutes_open(self) -> int:
        return 0

    def seeds(self, entrants: Sequence[int]) -> tuple[int | None, ...]:
        """`Field.seeds` for entrants listed best first."""
        return tuple(entrants)

    @abstractmethod
    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        """The whole state of the event. Nothing is pushed from one match to the next."""

    def fixtures_of(
        self, field: Field, outcomes: Mapping[str, Outcome], entrants: Set[int]
    ) -> list[Fixture]:
        """What these entrants' own outcomes tell of their fixtures, if it `has_fixed_pairs`.

        Each that is decided is as `lay_out` has it. One that is ready may be given as pending.
        """
        return []

    def is_knockout(self, flight: str) -> bool:
        """Whether this flight is drawn as a bracket, in which each match must have a winner."""
        return False

    def eliminates(self, flight: str) -> bool:
        return self.is_knockout(flight)

    def last_rounds(self, fixtures: Sequence[Fixture]) -> dict[str, int]:
        """The number of each flight's last round; 0 where that cannot be known."""
        return {f.flight: f.round for f in sorted(fixtures, key=lambda fixture: fixture.round)}

    def pairs_by_itself(self) -> bool:
        return True

    def calls_in_turn(self) -> bool:
        """Whether, outside a bracket, a match waits until its players' earlier ones are over."""
        return False

    def next_round(self, field: Field, layout: Layout, seed: str) -> tuple[Pair, ...]:
        """Asked for when the layout says that a round is due. The same inputs give the same one."""
        return ()

    def rounds_to_pair(self, field: Field, layout: Layout) -> int:
        """About how many rounds are to come that have no fixtures yet."""
        return 0

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        return _("All pairings are fixed, so a latecomer can only be a substitute.")

    def open_byes(self, field: Field, layout: Layout, begun: Set[str]) -> list[Fixture]:
        """Byes that a latecomer could fill, best first. `begun` has the keys of those under way."""
        return []

    def with_latecomer(self, field: Field, entrant: int, bye: Fixture | None) -> Field:
        return field

    def with_re_entry(self, field: Field, entrant: int, lost: Fixture, bye: Fixture) -> Field:
        """For a format that has the option `re_entries`."""
        return field

    def can_swap(self, flight: str) -> bool:
        return False

    def with_swap(self, field: Field, one: FixtureSlot, other: FixtureSlot) -> Field:
        return field

    def vacancy(self, layout: Layout, leaver: int, begun: Set[str]) -> Vacancy | None:
        """What becomes of a leaver's place, where they do not simply give walkovers."""
        return None

    def withdraws_no_show(self, round_: int, latest: int) -> bool:
        """Whether a no-show in this round leaves the event, whose `latest` round is given."""
        return False

    def with_return(self, field: Field, layout: Layout, entrant: int) -> Field:
        """For somebody who had left, and is in `field` and `layout` again."""
        return field
