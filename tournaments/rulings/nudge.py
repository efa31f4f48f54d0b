from collections.abc import Iterable, Iterator

from django.db.models import Min, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity import services as activity
from activity.notices import Notice
from clubs.actions.fields import Values
from common.limits import Limit
from common.steps import pause
from tournaments.draws import State
from tournaments.models import Pairing
from tournaments.models.play import PairingQuerySet
from tournaments.notices.arranging import DeadlineNotice
from tournaments.notices.base import EntryNotice, owed_key
from tournaments.ruling import EventRuling, PairingRuling

NUDGES = Limit("nudges", 120, 3600)


class Nudged(DeadlineNotice, kind="pairing.nudged"):
    sentence = _("%(actor)s, who directs, asks you to get your match against %(opponent)s played.")
    slow: list[Player]

    def readers(self) -> Iterable[Player]:
        return self.slow


class NudgedForAll(EntryNotice, kind="entry.nudged"):
    sentence = _("%(actor)s, who directs, asks you to agree a time for your next match.")
    ends_with_event = True

    def key(self) -> str:
        return owed_key(self.subject, self.player.pk)

    def url(self) -> str:
        return reverse("tournaments:fixtures")


def _slow(pairing: Pairing) -> list[Player]:
    """Whoever owes an answer; both, if nobody is waiting for one."""
    waiting = {offer.side for offer in pairing.proposals.all() if offer.time > timezone.now()}
    waiting = {pairing.reported_by} if pairing.reported_by is not None else waiting
    slow = [each for side, each in enumerate(pairing.players) if side not in waiting]
    return slow or pairing.players


class Nudge(PairingRuling):
    """Remind whichever player owes the other an answer, or both if neither has asked."""

    name = "nudge"
    title = _("Nudge")
    help = _("Reminds whoever owes an answer, or else both.")
    position = 5
    covers_boards = True
    needs_reason = False
    touches_draw = False

    def obstacle(self) -> str:
        fixed = gettext("This match is played as soon as both players are free.")
        return super().obstacle() or ("" if self.subject.by_agreement else fixed)

    def apply(self) -> Iterator[Notice]:
        NUDGES.count(self.actor.pk)
        slow = _slow(self.subject)
        self.message = gettext("Nudged: %(names)s.") % {"names": ", ".join(map(str, slow))}
        yield Nudged(**self.about, actor=self.actor, slow=slow)


class NudgeAll(EventRuling):
    """Remind everybody who has yet to offer or agree a time for a match that is due next."""

    name = "nudge"
    title = _("Nudge all who are behind")
    help = _("Reminds those who have yet to offer or agree a time for a match that is due next.")
    position = 15
    needs_reason = False
    touches_draw = False

    @property
    def unarranged(self) -> PairingQuerySet:
        undecided = Pairing.objects.played_in(self.tournament).filter(
            state=State.READY, reported_by=None
        )
        return undecided.filter(scheduled_at=None).exclude(legs__match__status="playing")

    def obstacle(self) -> str:
        if not (self.tournament.is_over_days and self.unarranged.exists()):
            return gettext("No match is waiting to be arranged.")
        return ""

    def apply(self) -> Iterator[Notice]:
        NUDGES.count(self.actor.pk)
        due, now = self.unarranged, timezone.now()
        if not self.tournament.shared_deadline:
            first = due.aggregate(first=Min("deadline", default=now))["first"]
            due = due.filter(deadline__lte=max(first, now))
        behind = Q()
        for side, seat in enumerate(("first", "second")):
            offered = due.filter(proposals__side=side, proposals__time__gt=now)
            behind |= Q(entry__in=due.exclude(pk__in=offered).values(seat))
        self.slow = [member.player for member in self.tournament.members.filter(behind, until=None)]
        self.message = gettext("Players nudged: %(count)s.") % {"count": len(self.slow)}
        yield from ()

    def run(self, body: Values) -> None:
        """There may be a thousand to tell, so that is done once the event's lock is let go."""
        super().run(body)
        for player in self.slow:
            activity.record(NudgedForAll(subject=self.tournament, actor=self.actor, player=player))
            pause()
