from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs.actions.fields import Number
from tournaments.draws import State
from tournaments.models.play import PairingQuerySet
from tournaments.notices.arranging import DeadlineNotice, Paired, written_for
from tournaments.notices.base import ForEntrants, time_key
from tournaments.ruling import EventRuling, PairingRuling
from tournaments.services import arrangements
from tournaments.timetable import days_later

USUAL_DAYS = 3
_DAYS = Number(
    _("Days"), most=60, initial=USUAL_DAYS, required=False, help=_("Three, unless you say.")
)


class Extended(DeadlineNotice, kind="pairing.extended"):
    sentence = _("%(pairing)s now has until %(time)s.")
    logged = True


class RoundExtended(ForEntrants, kind="tournament.extended"):
    ends_with_event = True
    logged = True
    moment: str

    def key(self) -> str:
        return f"{self.subject.topic}.dates"

    def describe(self) -> str:
        time = written_for(None, self.moment, self.subject)
        return gettext("The matches that were due next now have until %(time)s.") % {"time": time}


def _later(deadline: datetime, days: int | None, zone: str) -> datetime:
    """From today, if it has passed."""
    passed = max(0, (timezone.now() - deadline).days)
    return days_later(deadline, passed + (days or USUAL_DAYS), zone)


class Extend(PairingRuling):
    """Give one pairing more `days`, counted from today if its deadline has passed."""

    name = "extend"
    title = _("Extend the deadline")
    help = _("For this match only.")
    position = 6
    covers_boards = True
    needs_reason = False
    touches_draw = False
    fields = {"days": _DAYS}

    def obstacle(self) -> str:
        undated = gettext("%(pairing)s has no deadline.") % {"pairing": self.subject}
        return super().obstacle() or ("" if self.subject.due_at else undated)

    def apply(self, days: int | None) -> Iterator[Notice]:
        assert self.subject.due_at
        deadline = _later(self.subject.due_at, days, self.tournament.time_zone)
        arrangements.set_deadline(arrangements.only(self.subject), deadline)
        arrangements.retract_kind(time_key(self.subject.pk), Paired.kind)
        yield Extended(**self.about, **self.signed, moment=deadline.isoformat())


class ExtendRound(EventRuling):
    """Give more `days` to the pairings that are overdue, or else to those that are due next."""

    name = "extend"
    title = _("Extend the round")
    help = _("For the matches that are overdue, or else those that are due next.")
    position = 16
    needs_reason = False
    touches_draw = False
    fields = {"days": _DAYS}

    @property
    def dated(self) -> PairingQuerySet:
        undecided = self.tournament.pairings.filter(state=State.READY, put_off=False)
        return undecided.exclude(deadline=None)

    def obstacle(self) -> str:
        t = self.tournament
        if not t.is_over_days or t.shared_deadline or not self.dated.exists():
            return gettext("No round has a deadline of its own.")
        return ""

    def apply(self, days: int | None) -> Iterator[Notice]:
        first = self.dated.aggregate(first=Min("deadline"))["first"]
        deadline = _later(first, days, self.tournament.time_zone)
        due = self.dated.filter(deadline__lte=max(first, timezone.now()))
        arrangements.set_deadline(due, deadline)
        yield RoundExtended(subject=self.tournament, **self.signed, moment=deadline.isoformat())
