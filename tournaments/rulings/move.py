from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework import serializers as s

from activity.notices import Notice
from clubs.actions.fields import Field
from common.errors import Invalid
from tournaments.models import Pairing, Tournament
from tournaments.notices.base import PairingNotice
from tournaments.ruling import Offer, PairingRuling
from tournaments.services import legs

ONLINE, OVER_THE_BOARD = Tournament.Mode.ONLINE, Tournament.Mode.OVER_THE_BOARD


class Moved(PairingNotice, kind="pairing.moved"):
    logged = True
    online: bool

    def describe(self) -> str:
        if self.online:
            return gettext("%(pairing)s is played online.") % self.words()
        return gettext("%(pairing)s is played over the board.") % self.words()


class Mode(Field):
    """A page offers only the other way."""

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.ChoiceField(Tournament.Mode.values)}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        other = ONLINE if action.due()[0].subject.is_over_the_board else OVER_THE_BOARD
        return {name: forms.CharField(initial=other.value, widget=forms.HiddenInput)}


class Move(PairingRuling):
    """Have one match played online in an over-the-board event, or the other way round."""

    name = "move"
    position = 90
    usual_reason = _("The players asked")
    needs_unbegun = True
    covers_boards = True
    fields = {"mode": Mode(_("Played"))}

    @property
    def has_guest(self) -> bool:
        return self.tournament.doubles or any(player.is_guest for player in self.subject.players)

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        online = self.subject.is_over_the_board
        return _("Play it online") if online else _("Play it over the board"), _("This match only.")

    def offers(self) -> Iterator[Offer]:
        return iter(()) if any(case.has_guest for case in self.due()) else super().offers()

    def apply(self, mode: str) -> Iterator[Notice]:
        if mode == ONLINE and self.tournament.doubles:
            raise Invalid(_("Doubles are played over the board."))
        if mode == ONLINE and self.has_guest:
            raise Invalid(_("A guest has no account to play online with."))
        if mode != self.subject.mode:
            legs.take_back(self.subject, self.actor)
            Pairing.objects.filter(pk=self.subject.pk).update(mode=mode)
            yield Moved(**self.about, **self.signed, online=mode == ONLINE)
