from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity import services as activity
from activity.notices import Notice
from tournaments.notices.base import PairingNotice, deadline_key
from tournaments.ruling import PairingRuling
from tournaments.services import arrangements, legs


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
    covers_boards = True
    puts_off = True

    def is_in_force(self) -> bool:
        return self.subject.put_off == self.puts_off

    def apply(self) -> Iterator[Notice]:
        legs.take_back(self.subject, self.actor)
        arrangements.revise(arrangements.only(self.subject), put_off=self.puts_off, overdue=False)
        activity.retract(deadline_key(self.subject.pk))
        if not self.tournament.is_over_days:
            arrangements.start_afresh([self.subject.pk])
        yield (WasPutOff if self.puts_off else WasRecalled)(**self.about, **self.signed)


class Call(PutOff):
    """Have a match that was put off played now."""

    name = "call"
    title = _("Have it played now")
    help = _("It is no longer put off.")
    usual_reason = _("Both are here")
    puts_off = False

    def obstacle(self) -> str:
        deadline = self.subject.deadline or self.tournament.shared_deadline
        if deadline and deadline <= timezone.now():
            return gettext("The deadline has passed, so the match stays put off.")
        return super().obstacle()
