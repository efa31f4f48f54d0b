"""Length, clock and series by flight and round.

A rule is a dict. `flight` (absent: all) and `round` (absent: all; -1: the final; -2: the one
before) say where it applies, and `length`, `clock` and `best_of` what it changes there.
"""

from typing import Any, NamedTuple

from tournaments.draws import Flight
from tournaments.models import Tournament

BEST_OF = [1, 3, 5, 7, 9, 11]


class Terms(NamedTuple):
    length: int
    clock: str
    best_of: int = 1


class Schedule:
    """The terms of each round of one draw."""

    def __init__(self, tournament: Tournament, last_rounds: dict[str, int]) -> None:
        self.usual = Terms(tournament.match_length, tournament.clock)
        # A rule for a round outranks one for a flight, and one for both outranks either.
        self.rules: list[dict[str, Any]] = sorted(
            tournament.round_rules, key=lambda rule: ("round" in rule, "flight" in rule)
        )
        self.last = last_rounds
        self._known: dict[tuple[str, int], Terms] = {}

    def terms(self, flight: str, number: int) -> Terms:
        if (flight, number) not in self._known:
            terms = self.usual
            for rule in self.rules:
                if self._applies(rule, flight, number):
                    terms = terms._replace(**{k: rule[k] for k in Terms._fields if k in rule})
            self._known[flight, number] = terms
        return self._known[flight, number]

    def _applies(self, rule: dict[str, Any], flight: str, number: int) -> bool:
        wanted: int = rule.get("round", number)
        if rule.get("flight", flight) != flight:
            return False
        if wanted > 0:
            return wanted == number
        if flight == Flight.FINAL:
            return wanted == -1
        if "flight" not in rule and flight in (Flight.GROUP, Flight.THIRD_PLACE):
            return False
        return self.last[flight] + 1 + wanted == number
