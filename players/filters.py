from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.db.models.lookups import GreaterThanOrEqual, LessThanOrEqual
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import search_key
from games.engine.state import MAX_LENGTH
from games.models import Match, Seat
from games.terms import describe_length

_ANY = ("", _("Any"))


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


def _between(seats: QuerySet[Seat], since: date | None, until: date | None) -> Q:
    """By the date that each match is shown with, which is in its own zone if it has one."""
    found = Q(pk__in=[])
    for zone in seats.order_by().values_list("match__time_zone", flat=True).distinct():
        day = TruncDate("played_at", tzinfo=ZoneInfo(zone) if zone else None)
        found |= Q(
            GreaterThanOrEqual(day, since or date.min),
            LessThanOrEqual(day, until or date.max),
            match__time_zone=zone,
        )
    return found & Q(match__date_known=True)


def _events(seats: QuerySet[Seat], words: str) -> list[str]:
    names = seats.order_by().values_list("match__event_name", flat=True).distinct()
    return [name for name in names if search_key(words) in search_key(name)]


class HistoryFilter(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=80)
    against = forms.IntegerField(
        required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput
    )
    event = forms.CharField(label=_("Event"), required=False, max_length=200)
    since = _date_field(pgettext_lazy("date", "From"))
    until = _date_field(pgettext_lazy("date", "To"))
    length = forms.TypedChoiceField(
        label=_("Length"),
        required=False,
        coerce=int,
        choices=lambda: [_ANY, *((n, describe_length(n)) for n in (*range(1, MAX_LENGTH + 1), 0))],
    )
    result = forms.ChoiceField(
        label=_("Result"), required=False, choices=[_ANY, ("won", _("Won")), ("lost", _("Lost"))]
    )
    source = forms.ChoiceField(
        label=_("Played"),
        required=False,
        choices=[
            ("", _("Anywhere")),
            (Match.Source.ONLINE, _("Here")),
            (Match.Source.OVER_THE_BOARD, _("Over the board")),
            (Match.Source.IMPORTED, _("Elsewhere, and imported")),
        ],
    )

    def narrows_further(self) -> bool:
        """Whether it is more than a choice of opponent."""
        return bool(set(self.changed_data) - {"opponent", "against"})

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        """The seats that fit; none if the form has errors."""
        if not self.is_valid():
            return seats.none()
        wanted = self.cleaned_data
        if wanted["event"]:
            seats = seats.filter(match__event_name__in=_events(seats, wanted["event"]))
        lookups = {
            "length": "match__length",
            "source": "match__source",
        }
        seats = seats.filter(
            **{
                lookup: wanted[name]
                for name, lookup in lookups.items()
                if wanted[name] not in ("", None)
            }
        )
        if wanted["since"] or wanted["until"]:
            seats = seats.filter(_between(seats, wanted["since"], wanted["until"]))
        if wanted["result"]:
            side = "winner" if wanted["result"] == "won" else "loser"
            seats = seats.filter(**{f"match__result__{side}": F("player")})
        if wanted["opponent"]:
            # A name can fit several people, of whom `against` is one.
            across = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
            named = across.filter(player__search_key=search_key(wanted["opponent"]))
            named = named.filter(player=wanted["against"]) if wanted["against"] else named
            seats = seats.filter(Exists(named))
        return seats
