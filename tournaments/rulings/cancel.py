from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.ruling import OPEN, RUNNING, EventRuling
from tournaments.services.setup import call_off


class Cancel(EventRuling):
    """End the tournament with no winner. Finished matches stay rated."""

    name = "cancel"
    title = _("Cancel the tournament")
    help = _("It ends with no winner.")
    position = 900
    statuses = (OPEN, RUNNING)
    touches_draw = False

    def apply(self) -> Iterator[Notice]:
        tournament, lines = self.tournament, self.consequences
        lines.append(
            gettext("%(event)s will end with no winner, for good.") % {"event": tournament}
        )
        if tournament.is_running:
            lines.append(
                gettext(
                    "Matches in play will be called off. Finished ones still count for ratings."
                )
            )
        if tournament.weekly:
            lines.append(gettext("Next week's event will open as usual."))
        yield call_off(tournament, self.actor, self.reason)
