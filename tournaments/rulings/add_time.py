from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework import serializers as s

from accounts.models import Player
from activity.notices import Notice
from clubs.actions.fields import Number, Values
from common.errors import Conflict
from games import services as games
from games.models import Match
from tournaments.fields import Seated
from tournaments.models import Entry
from tournaments.notices.base import PairingNotice
from tournaments.ruling import MatchRuling


class TimeAdded(PairingNotice, kind="pairing.time_added"):
    sentence = _("%(seconds)s seconds were added for %(gainers)s.")
    logged = True
    gainers: list[Player]
    seconds: int


class Seconds(Number):
    """A page asks for minutes."""

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        return Number(self.label, most=600, initial=2).in_form("minutes", action)

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        minutes = typed.get("minutes")
        return {name: 60 * s.IntegerField(min_value=1).run_validation(minutes)} if minutes else {}


class AddTime(MatchRuling):
    """Add to one player's clock, or both. Before the match begins, to the time to turn up."""

    name = "add-time"
    position = 50
    fields = {
        "player": Seated(_("For"), required=False),
        "seconds": Seconds(_("Minutes"), most=7 * 24 * 3600),
    }

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        waiting = self.match.status == Match.Status.WAITING
        return _("Add time"), _("To turn up.") if waiting else _("On the clock.")

    def apply(self, player: Entry | None, seconds: int) -> Iterator[Notice]:
        match, gainers = self.match, [player.player] if player else self.subject.players
        if match.status != Match.Status.WAITING:
            for gainer in gainers:
                games.add_time(match, gainer, seconds)
        elif match.state.ready_by is None:
            raise Conflict(_("This match has no time limit for turning up."))
        else:
            games.set_ready_by(match, datetime.fromtimestamp(match.state.ready_by + seconds, UTC))
        yield TimeAdded(**self.about, **self.signed, gainers=gainers, seconds=seconds)
