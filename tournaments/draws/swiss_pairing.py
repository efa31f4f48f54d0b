"""Pair one Swiss round.

In order of importance: nobody gets a second bye before all have had one; no rematch while any
pairing avoids one; the bye goes to somebody who has had no walkover; the rounds still to come stay
free of rematches; the bye goes to the worst record; opponents have the same score.

Inside, a player is their position in the table from the top, and the bye is one more player
below the last.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from .matching import cheapest_matching
from .values import Pair

_BLOCK = 48
"""Large fields are matched this many neighbours at a time, which takes a few milliseconds."""
_SCORE_GAP = 1_000
_BYE_STEP = 10**9
_WALKOVER = 10**12
_REMATCH = 10**15
_LOOK_AHEAD_WORK = 400_000
"""Edges that looking ahead may examine for one round: about a second."""
_CANDIDATES = 60
_TRIES = 25

_Pairs = list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Contender:
    entrant: int
    score: int
    opponents: tuple[int, ...] = ()
    byes: int = 0
    walkovers: int = 0


def first_round(entrants: Sequence[int]) -> list[Pair]:
    """The top half of the seeds meets the bottom half; the last seed has the bye."""
    half = len(entrants) // 2
    pairs: list[Pair] = list(zip(entrants[:half], entrants[half : 2 * half], strict=True))
    return [*pairs, (entrants[-1], None)] if len(entrants) % 2 else pairs


def pair_round(
    contenders: Sequence[Contender], rounds_after: int, rng: random.Random
) -> list[Pair]:
    """Pairs from the top of the table down, the bye last. Chance decides among equals."""
    table = sorted(rng.sample(contenders, len(contenders)), key=lambda c: -c.score)
    pairer = _Pairer(table, rng)
    pairs = pairer.keep_pairable(pairer.best(), rounds_after)
    return [
        (table[a].entrant, None if b == pairer.bye else table[b].entrant)
        for a, b in sorted(pairs, key=lambda pair: (pair[1] == pairer.bye, pair))
    ]


class _Pairer:
    def __init__(self, table: list[Contender], rng: random.Random) -> None:
        self.table, self.rng = table, rng
        self.bye = len(table)
        self.size = len(table) + len(table) % 2
        self.fewest_byes = min(contender.byes for contender in table)
        position = {contender.entrant: i for i, contender in enumerate(table)}
        self.met = [Counter(position[o] for o in c.opponents if o in position) for c in table]
        self.work_left = _LOOK_AHEAD_WORK

    def best(self) -> _Pairs:
        everyone = range(self.size)
        if self.size > _BLOCK:
            pairs = self._by_neighbours()
            if 2 * len(pairs) == self.size:
                return pairs
        return cheapest_matching(self._costs(everyone, rematches=True))

    def _by_neighbours(self) -> _Pairs:
        """Match block after block. If some are left over, undo ever more pairs from the bottom."""
        waiting = list(range(self.size))
        pairs: _Pairs = []
        if self.size > self.bye:
            # In a field this large the bye can be settled first.
            last = min(range(self.bye), key=lambda p: (self.table[p].byes, self._bye_cost(p), -p))
            pairs.append((last, self.bye))
            waiting = [p for p in waiting if p not in pairs[0]]
        left_over: list[int] = []
        for start in range(0, len(waiting), _BLOCK):
            left_over = self._match(left_over + waiting[start : start + _BLOCK], pairs)
        undo = _BLOCK // 4
        while left_over and undo < self.size:
            reopened = [player for pair in pairs[-undo:] for player in pair]
            del pairs[-undo:]
            left_over = self._match(sorted(left_over + reopened), pairs)
            undo *= 2
        return pairs

    def _match(self, players: list[int], pairs: _Pairs) -> list[int]:
        found = cheapest_matching(self._costs(players, rematches=False))
        pairs += found
        return sorted(set(players).difference(*found))

    def _costs(self, players: Sequence[int], *, rematches: bool) -> dict[tuple[int, int], int]:
        costs = {}
        for a, b in combinations(players, 2):
            if b == self.bye:
                if self.table[a].byes == self.fewest_byes:
                    costs[a, b] = self._bye_cost(a)
            elif rematches or b not in self.met[a]:
                gap = self.table[a].score - self.table[b].score
                costs[a, b] = self.met[a][b] * _REMATCH + gap * gap * _SCORE_GAP + min(b - a, 9)
        return costs

    def _bye_cost(self, player: int) -> int:
        contender = self.table[player]
        above_the_last = contender.score - self.table[-1].score
        return contender.walkovers * _WALKOVER + above_the_last * _BYE_STEP

    def keep_pairable(self, best: _Pairs, rounds_after: int) -> _Pairs:
        """The best pairing found after which the remaining rounds need no rematch."""
        fewest_fresh = (
            self.size
            - 1
            - max(
                len(met) + contender.byes
                for met, contender in zip(self.met, self.table, strict=True)
            )
        )
        if self.size > self.bye:
            fresh_byes = sum(contender.byes == self.fewest_byes for contender in self.table)
            fewest_fresh = min(fewest_fresh, fresh_byes)
        rounds_after = min(rounds_after, fewest_fresh - 1)
        # Dirac: while everybody has half the field left to meet, a pairing exists.
        if rounds_after < 1 or fewest_fresh - rounds_after >= self.size // 2:
            return best
        if any(b in self.met[a] for a, b in best):
            return best
        costs = self._costs(range(self.size), rematches=False)
        for pairs in self._candidates(best, costs):
            if self._can_finish(set(costs).difference(pairs), rounds_after):
                return pairs
        return best

    def _candidates(self, best: _Pairs, costs: dict[tuple[int, int], int]) -> Iterator[_Pairs]:
        """Pairings ever further from the best: first other opponents, then another bye."""
        seen = [best]
        yield best
        for attempt in range(1, _CANDIDATES):
            if self.work_left <= 0:
                return
            noise = attempt * _SCORE_GAP if attempt < _CANDIDATES // 2 else attempt * _BYE_STEP // 8
            pairs = cheapest_matching({e: c + self.rng.randrange(noise) for e, c in costs.items()})
            if pairs not in seen:
                seen.append(pairs)
                yield pairs

    def _can_finish(self, fresh: set[tuple[int, int]], rounds: int) -> bool:
        """Try random ways to play out the event. Where one exists, most tries find one."""
        for _ in range(_TRIES):
            edges = sorted(fresh)
            for _round in range(rounds):
                self.work_left -= len(edges)
                pairs = set(cheapest_matching({e: self.rng.randrange(1000) for e in edges}))
                if 2 * len(pairs) < self.size or self.work_left <= 0:
                    break
                edges = [edge for edge in edges if edge not in pairs]
            else:
                return True
        return False
