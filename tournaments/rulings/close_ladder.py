from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.notices.base import ForEntrants
from tournaments.ruling import EventRuling


class LadderClosed(ForEntrants, kind="ladder.closed"):
    sentence = _("The ladder takes no more challenges.")
    logged = True


class CloseLadder(EventRuling):
    """Take no more challenges. Once the open ones are over, the rungs are the final places."""

    name = "close"
    title = _("Close the ladder")
    help = _("Once the open challenges are over, the rungs are the final places.")
    position = 800
    needs_reason = False

    def obstacle(self) -> str:
        return "" if self.tournament.is_standing else gettext("That tournament is not a ladder.")

    def is_in_force(self) -> bool:
        return self.tournament.is_closed

    def apply(self) -> Iterator[Notice]:
        self.consequences.append(gettext("The ladder will take no more challenges, for good."))
        self.tournament.options["closed"] = True
        yield LadderClosed(subject=self.tournament, **self.signed)
