from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice, PersonalNotice
from clubs.models import Club


def claim_key(claim_id: int) -> str:
    return f"claim.{claim_id}"


class Claimed(Notice, kind="guest.claimed"):
    sentence = _("%(player)s says that they are your guest %(guest)s.")
    subject: Club
    player: Player
    guest: Player
    claim: int

    def readers(self) -> Iterable[Player]:
        return self.subject.directors()

    def key(self) -> str:
        return claim_key(self.claim)

    def url(self) -> str:
        return reverse("club_records:guest", args=[self.guest.pk]) if self.guest.pk else ""


class ClaimGranted(PersonalNotice, kind="guest.claim_granted"):
    """`text` is the guest's name, since the guest is no more."""

    sentence = _("%(subject)s agreed: the history of %(text)s is now yours.")


class ClaimRefused(PersonalNotice, kind="guest.claim_refused"):
    sentence = _("%(subject)s did not agree that you are %(text)s.")
