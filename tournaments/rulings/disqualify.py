from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from activity.notices import Notice
from tournaments.models import Entry
from tournaments.notices.base import EntryNotice
from tournaments.ruling import FINISHED, RUNNING, EntryRuling
from tournaments.services.leaving import take_out


class Disqualified(EntryNotice, kind="entry.disqualified"):
    sentence = _("%(player)s was disqualified.")
    told_as = _("you were disqualified.")
    logged = True


class Disqualify(EntryRuling):
    """Out of every flight, placed last, and holding no title. The matches they won stay won."""

    name = "disqualify"
    title = _("Disqualify")
    help = _("Out of every flight, and placed last.")
    position = 40
    statuses = (RUNNING, FINISHED)

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        if self.subject.team_id:
            return self.title, _("Out of the team, which plays on. Their results stand.")
        return super().wording()

    def obstacle(self) -> str:
        if self.subject.status == Entry.Status.DISQUALIFIED:
            return gettext("%(name)s is already out.") % {"name": self.subject}
        return super().obstacle()

    def apply(self) -> Iterator[Notice]:
        self.consequences += take_out(self.subject, Entry.Status.DISQUALIFIED)
        if not self.subject.team_id:
            line = gettext("They will be placed last, and hold no title. No rating changes.")
            self.consequences.append(line)
        yield Disqualified(subject=self.tournament, **self.signed, player=self.subject.player)
