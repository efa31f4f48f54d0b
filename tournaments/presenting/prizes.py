"""An event's fees and prizes. For directors only."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tournaments.draws import prizes
from tournaments.models import Entry, Payment
from tournaments.services.prizes import fees_due, purse_of

from .event import Event


def _cents(amount: Decimal) -> int:
    return int(amount * 100)


def _amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


@dataclass(frozen=True)
class Account:
    """What one entrant has paid."""

    entry: Entry
    owes: Decimal
    paid: bool
    re_entries: int
    side_pool: bool


@dataclass(frozen=True)
class Prize:
    rank: int
    entry: Entry | None
    """None until the event is over."""
    amount: Decimal
    shared: bool = False


@dataclass(frozen=True)
class Pool:
    total: Decimal
    prizes: list[Prize]


class PrizeSheet:
    """The pools count every fee that is due, whether or not it has been ticked as paid."""

    def __init__(self, event: Event) -> None:
        self.event, self.tournament = event, event.tournament
        self.purse = purse_of(event.tournament)

    @cached_property
    def accounts(self) -> dict[int, Account]:
        """By entry id, in the order of names."""
        payments = Payment.objects.filter(entry__tournament=self.tournament).in_bulk()
        found = {}
        for entry in sorted(self.event.entrants, key=lambda each: each.player.search_key):
            payment, due = payments.get(entry.pk) or Payment(), fees_due(entry)
            owes = self._fees(due) - self._fees(min(payment.fees, due))
            found[entry.pk] = Account(entry, owes, payment.fees >= due, due - 1, payment.side_pool)
        return found

    @property
    def lines(self) -> list[Account]:
        return list(self.accounts.values())

    @cached_property
    def playing(self) -> list[Account]:
        drawn = set(self.tournament.seeds)
        counts = (lambda e: e.is_in) if self.event.is_preview else (lambda e: e.pk in drawn)
        return [account for account in self.lines if counts(account.entry)]

    @property
    def re_entries(self) -> int:
        return sum(account.re_entries for account in self.playing)

    @property
    def fees(self) -> Decimal:
        return sum((self._fees(1 + each.re_entries) for each in self.playing), _amount(0))

    @property
    def unpaid(self) -> Decimal:
        return sum((each.owes for each in self.playing), _amount(0))

    @property
    def kept(self) -> Decimal:
        percent = self.purse.kept_percent
        return _amount(prizes.divide(_cents(self.fees), [100 - percent, percent])[1])

    @cached_property
    def main(self) -> Pool:
        total = self.fees - self.kept + self.purse.added
        return self._pool(total, self.purse.percentages, self.playing)

    @cached_property
    def side_pool(self) -> Pool:
        members = [account for account in self.playing if account.side_pool]
        total = self.purse.side_pool_fee * len(members)
        return self._pool(total, self.purse.side_pool_percentages, members)

    def _fees(self, count: int) -> Decimal:
        return self.purse.entry_fee * min(count, 1) + self.purse.re_entry_fee * max(count - 1, 0)

    def _pool(self, total: Decimal, written: Sequence[str], members: list[Account]) -> Pool:
        percentages = [Decimal(each) for each in written]
        places = {
            entry.pk: entry.place
            for entry in (account.entry for account in members)
            if entry.place and entry.took_part and entry.status != Entry.Status.DISQUALIFIED
        }
        if not places:
            places = {-rank: rank for rank in range(1, len(members or percentages) + 1)}
        won = prizes.prizes(_cents(total), percentages, places) if total else []
        ranks = [rank for __, rank, __ in won]
        return Pool(
            total,
            [
                Prize(rank, self.event.entries.get(pk), _amount(cents), ranks.count(rank) > 1)
                for pk, rank, cents in won
            ],
        )


def winnings(sheets: Sequence[PrizeSheet]) -> list[tuple[str, Decimal]]:
    """Each winner's name and all that they have won, the most first."""
    totals: dict[object, Decimal] = {}
    for prize in (p for sheet in sheets for p in (*sheet.main.prizes, *sheet.side_pool.prizes)):
        if prize.entry:
            totals[prize.entry.player] = totals.get(prize.entry.player, Decimal()) + prize.amount
    return sorted(((str(who), won) for who, won in totals.items()), key=lambda each: -each[1])
