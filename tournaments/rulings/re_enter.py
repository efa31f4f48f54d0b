from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity.notices import Notice
from clubs import services as clubs
from common.errors import Conflict
from tournaments.draws import Field, Fixture, State, re_entry
from tournaments.fields import Entrant
from tournaments.models import Entry
from tournaments.notices.base import EntryNotice, EventNotice
from tournaments.ruling import EntryRuling, EventRuling, Offer
from tournaments.services import captains
from tournaments.services.state import store_field


class ReEntered(EntryNotice, kind="entry.re_entered"):
    sentence = _("%(player)s re-enters, and plays %(opponent)s.")
    logged = True
    opponent: Player


class ReEntryClosed(EventNotice, kind="tournament.re_entry_closed"):
    sentence = _("Re-entry is closed.")
    logged = True


class Vacant(NamedTuple):
    """A seat that a re-entry can take."""

    opponent: int
    field: Field
    calls_off: list[Fixture]


class ReEnter(EntryRuling):
    """A first-round loser takes a seat that would have been a bye, and leaves any lower flight.

    It is `opponent`'s bye, or else one in the other half of the draw if there is room. Players can
    do this themselves, unless it would call off a match that has been called in the room.
    """

    name = "re-enter"
    title = _("Re-enter")
    help = _("Into a seat that would have been a bye, and out of any lower flight.")
    position = 5
    usual_reason = _("Lost in the first round")
    fields = {
        "opponent": Entrant(_("Into the bye of"), required=False, among=lambda it: it.holders())
    }

    def is_open_to_entrant(self) -> bool:
        return self.subject.player == self.actor or captains.leads(self.actor, self.subject)

    @cached_property
    def directs(self) -> bool:
        return clubs.directs(self.tournament.club, self.actor)

    def loss(self) -> Fixture | None:
        allowed = self.tournament.re_entries_allowed
        return re_entry.losers(self.seen.field, self.seen.layout, allowed).get(self.subject.pk)

    def seats(self) -> Iterator[Vacant]:
        """The best first. None of them changes a match that has begun."""
        seen, lost = self.seen, self.loss()
        assert lost
        begun = seen.begun
        byes = seen.spec.open_byes(seen.field, seen.layout, begun)
        for bye in re_entry.other_half_first(seen.layout, lost, byes):
            field = seen.spec.with_re_entry(seen.field, self.subject.pk, lost, bye)
            changed = list(re_entry.reseated(seen.layout, seen.spec.lay_out(field, seen.outcomes)))
            called = [f for f in changed if f.state == State.READY and seen.rows[f.key].opened_at]
            may_call_off = self.directs or self.tournament.is_online
            if not any(f.key in begun for f in changed) and (may_call_off or not called):
                yield Vacant(bye.players[0], field, called)

    def holders(self) -> list[Entry]:
        """Only a director chooses the seat."""
        ids = [seat.opponent for seat in self.seats()] if self.directs else []
        entries = self.tournament.entries.with_players().in_bulk(ids)
        return [entries[pk] for pk in ids]

    def obstacle(self) -> str:
        tournament, name = self.tournament, {"name": self.subject}
        if not tournament.re_entries_allowed:
            return gettext("This tournament has no re-entry.")
        if not tournament.takes_re_entries:
            return gettext("Re-entry is closed.")
        if obstacle := super().obstacle():
            return obstacle
        if not self.loss():
            used = [each.entrant for each in self.seen.layout.re_entries].count(self.subject.pk)
            if used >= tournament.re_entries_allowed:
                return gettext("%(name)s has no re-entry left.") % name
            return gettext("%(name)s is not out by a loss in the first round.") % name
        if next(self.seats(), None) is None:
            return gettext(
                "No seat is free for %(name)s: every bye is taken, or a match that it would "
                "change is under way."
            ) % name  # fmt: skip
        return ""

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        if not (called := next(self.seats()).calls_off):
            return self.title, self.help
        pairings = self.tournament.pairings.filter(key__in=[each.key for each in called])
        line = gettext("This calls off %(pairings)s, so check that they have not begun.")
        return self.title, line % {"pairings": ", ".join(map(str, pairings.with_players()))}

    def apply(self, opponent: Entry | None) -> Iterator[Notice]:
        if opponent:
            clubs.require_director(self.tournament.club, self.actor)
        wanted = (each for each in self.seats() if not opponent or each.opponent == opponent.pk)
        if (seat := next(wanted, None)) is None:
            raise Conflict(_("%(name)s has no bye to fill.") % {"name": opponent})
        store_field(self.seen, seat.field)
        yield ReEntered(
            subject=self.tournament,
            **self.signed,
            player=self.subject.player,
            opponent=self.tournament.entries.get(pk=seat.opponent).player,
        )


class CloseReEntry(EventRuling):
    """End re-entry before its cut-off, so that the matches which wait for it are called."""

    name = "close-re-entry"
    title = _("Close re-entry")
    help = _("Those who have a bye then play on.")
    position = 35
    needs_reason = False

    def obstacle(self) -> str:
        allowed = self.tournament.re_entries_allowed
        return "" if allowed else gettext("This tournament has no re-entry.")

    def is_in_force(self) -> bool:
        return self.tournament.re_entry_closed

    def offers(self) -> Iterator[Offer]:
        return super().offers() if self.tournament.takes_re_entries else iter(())

    def apply(self) -> Iterator[Notice]:
        self.tournament.re_entry_closed = True
        yield ReEntryClosed(subject=self.tournament, **self.signed)
