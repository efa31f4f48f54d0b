from collections.abc import Iterator

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from activity.notices import Notice
from clubs.actions.fields import Flag
from common.errors import Conflict
from tournaments.models import Pairing
from tournaments.notices.base import PairingNotice
from tournaments.ruling import FINISHED, RUNNING, PairingRuling
from tournaments.services import boards, legs
from tournaments.services.forfeits import lift_ruling
from tournaments.services.reconciling import spare_from_deadline


class Voided(PairingNotice, kind="pairing.voided"):
    sentence = _("%(pairing)s is void, and counts for nobody.")
    logged = True


class Replayed(Voided, kind="pairing.replayed"):
    sentence = _("%(pairing)s is void, and is played again.")


class Void(PairingRuling):
    """Strike out what was played or ruled. A knockout's match is always played again."""

    name = "void"
    position = 20
    statuses = (RUNNING, FINISHED)
    needs_undecided = False
    fields = {
        "replay": Flag(_("Have it played again"), shown=lambda it: not it.subject.is_knockout)
    }

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        if self.subject.is_knockout:
            return _("Void and replay"), _("What was played counts for nothing.")
        return pgettext_lazy("verb", "Void"), _("It counts for nobody.")

    def obstacle(self) -> str:
        return super().obstacle() or (self._nothing_to_replay() if self.subject.is_knockout else "")

    def apply(self, replay: bool) -> Iterator[Notice]:
        pairing, again = self.subject, replay or self.subject.is_knockout
        if again and (obstacle := self._nothing_to_replay()):
            raise Conflict(obstacle)
        for leg in pairing.legs.all():
            legs.strike(leg, self.actor, self.reason)
        self.consequences += boards.what_discarding_undoes([pairing.pk])
        boards.discard([pairing.pk], self.actor, self.reason)
        lift_ruling(pairing)
        legs.forget_reports([pairing.pk])
        if again:
            spare_from_deadline(self.tournament, [pairing.pk])
        else:
            Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.VOID)
        notice = (Replayed if again else Voided)(**self.about, **self.signed)
        self.consequences.append(notice.describe())
        yield notice

    def _nothing_to_replay(self) -> str:
        pairing = self.subject
        if pairing.ruling or pairing.legs.all() or pairing.boards.exists():
            return ""
        return gettext("%(pairing)s has no result to void.") % {"pairing": self.subject}
