from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.models import Pairing
from tournaments.notices.base import PairingNotice
from tournaments.ruling import PairingRuling
from tournaments.services import legs


class WasPutOff(PairingNotice, kind="pairing.put_off"):
    sentence = _("%(pairing)s is put off.")
    logged = True


class WasRecalled(WasPutOff, kind="pairing.recalled"):
    sentence = _("%(pairing)s is to be played now.")


class PutOff(PairingRuling):
    """Leave a match for the players to play when they agree. Nobody is a no-show meanwhile."""

    name = "put-off"
    title = _("Put off")
    help = _("The players play it when they agree.")
    position = 80
    needs_unbegun = True
    puts_off = True

    def is_in_force(self) -> bool:
        return self.subject.put_off == self.puts_off

    def apply(self) -> Iterator[Notice]:
        legs.take_back(self.subject, self.actor)
        Pairing.objects.filter(pk=self.subject.pk).update(put_off=self.puts_off)
        yield (WasPutOff if self.puts_off else WasRecalled)(**self.about, **self.signed)


class Call(PutOff):
    """Have a match that was put off played now."""

    name = "call"
    title = _("Have it played now")
    help = _("It is no longer put off.")
    usual_reason = _("Both are here")
    puts_off = False

    def obstacle(self) -> str:
        if self.tournament.is_past_deadline:
            return gettext("The deadline has passed, so both would forfeit. Move it first.")
        return super().obstacle()
