from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import strip_tags
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from clubs.actions.fields import Field, Values
from common.errors import Conflict, Invalid
from tournaments import names
from tournaments.draws.ties import Tie, ties
from tournaments.fields import Entrants
from tournaments.models import Entry
from tournaments.notices.base import (
    EventNotice,
    entry_key,
)
from tournaments.ruling import (
    FINISHED,
    RUNNING,
    EventRuling,
    Offer,
)

_PLACES = {
    "winner_of_play_off": _("Winner of the play-off"),
    "second": _("Second"),
    "third": _("Third"),
}


class PlayOffHeld(EventNotice, kind="tournament.play_off"):
    sentence = _("The play-off between %(tied)s went to %(order)s.")
    logged = True
    tied: list[Player]
    order: list[Player]

    def readers(self) -> Iterable[Player]:
        return self.tied

    def key(self) -> str:
        return entry_key(self.subject)


class Order(Entrants):
    """On a page, a choice for each of the first few places."""

    def choices(self, tied: Sequence[Entry]) -> dict[str, forms.Field]:
        (first, label), *later = list(_PLACES.items())[: len(tied) - 1]
        level = ("", _("The others stay level"))
        return {first: Field(label).choice(tied)} | {
            key: Field(label, initial="").choice(tied, level, many=True) for key, label in later
        }

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        return {name: [typed[key] for key in _PLACES if key in typed]}


class RecordPlayOff(EventRuling):
    """Settle a tie in a finished group or table. `players` are in order, the winner first.

    Any of the tied players who are not named stay level, below those who are.
    """

    name = "play-off"
    position = 0
    statuses = (RUNNING, FINISHED)
    usual_reason = _("Level on every tie-break")
    fields = {"players": Order()}

    def offers(self) -> Iterator[Offer]:
        """For each tie that matters: for a qualifying place, a medal, or any place in a league."""
        if self.tournament.status not in self.statuses:
            return
        for tie in ties(self.seen.field, self.seen.layout):
            if tie.is_for_a_prize or self.tournament.league_id:
                tied = [entry for entry in self._entries(tie) if not entry.has_left]
                if len(tied) > 1:
                    yield self._offer(tie, tied)

    def apply(self, players: list[Entry]) -> Iterator[Notice]:
        order = [entry.pk for entry in players]
        if not order or len(set(order)) < len(order):
            raise Invalid(_("Name the winner of the play-off, and nobody twice."))
        found = (
            t for t in ties(self.seen.field, self.seen.layout) if set(order) <= set(t.entrants)
        )
        if not (tie := next(found, None)):
            raise Conflict(
                _("A play-off is between players who are level once their table is complete.")
            )
        self.tournament.play_offs.append({"among": list(tie.entrants), "order": order})
        yield PlayOffHeld(
            subject=self.tournament,
            **self.signed,
            tied=[entry.player for entry in self._entries(tie)],
            order=[entry.player for entry in players],
        )

    def _entries(self, tie: Tie) -> list[Entry]:
        return list(self.tournament.entries.filter(pk__in=tie.entrants).with_players())

    def _offer(self, tie: Tie, tied: list[Entry]) -> Offer:
        is_due = tie.group in self.seen.layout.play_offs_due
        if tie.is_settled:
            help_ = _("A play-off has settled the tie of %(names)s. This replaces its result.")
        elif is_due:
            help_ = _("Level for %(place)s: %(names)s. The knockout waits for their play-off.")
        elif tie.group or self.tournament.league_id:
            help_ = _("Level for %(place)s: %(names)s. With no play-off, the better seed goes on.")
        else:
            help_ = _("Level for %(place)s: %(names)s. With no play-off, they share the place.")
        words = {"names": ", ".join(map(str, tied)), "place": strip_tags(str(ordinal(tie.place)))}
        title = _("Play-off for %(place)s") % words
        return Offer(
            f"play-off-{tie.group}-{tie.place}",
            f"{names.group_name(tie.group)}: {title}" if tie.group else title,
            help_ % words,
            Order().choices(tied) | self.inputs(),
            is_due=is_due,
            button=_("Record the play-off"),
        )
