"""Dividing a pool by place. Sums are whole cents, so that they add up exactly."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby


def divide(cents: int, weights: Sequence[Decimal | Fraction]) -> list[int]:
    """In proportion. The odd cents go to the largest remainders, and among equals to the first."""
    total = sum(Fraction(weight) for weight in weights)
    exact = [cents * Fraction(weight) / total for weight in weights]
    shares = [int(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda n: shares[n] - exact[n])
    for n in by_remainder[: cents - sum(shares)]:
        shares[n] += 1
    return shares


def prizes(
    cents: int, percentages: Sequence[Decimal], places: Mapping[int, int]
) -> list[tuple[int, int, int]]:
    """(entrant, rank, cents) for each winner, given the place of all who can win.

    They are ranked among themselves. Those who share a rank split the prizes that they fill. If
    there are fewer of them than prizes, the whole pool goes to them in the same proportions.
    """
    ranked: list[tuple[int, int, Fraction]] = []
    for __, level in groupby(sorted(places, key=places.__getitem__), key=places.__getitem__):
        tied, first = list(level), len(ranked)
        if share := Fraction(sum(percentages[first : first + len(tied)])) / len(tied):
            ranked += [(entrant, first + 1, share) for entrant in tied]
    sums = divide(cents, [share for *__, share in ranked]) if ranked else []
    return [(entrant, rank, own) for (entrant, rank, __), own in zip(ranked, sums, strict=True)]
