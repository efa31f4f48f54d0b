from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from common.errors import Invalid
from games import services as games
from tournaments.models import Leg
from tournaments.notices.base import ForEntrants
from tournaments.ruling import EventRuling, Offer


class Paused(ForEntrants, kind="tournament.paused"):
    sentence = _("Play is paused.")
    logged = True

    def key(self) -> str:
        return f"{self.subject.topic}.pause"


class Resumed(Paused, kind="tournament.resumed"):
    sentence = _("Play goes on.")


class PauseEvent(EventRuling):
    """Stop every clock, and open no match, until play is resumed."""

    name = "pause"
    title = _("Pause all play")
    help = _("Clocks stop, and no match opens.")
    position = 40
    usual_reason = _("A break")
    touches_draw = False
    pauses = True

    def is_in_force(self) -> bool:
        return self.tournament.paused == self.pauses

    def apply(self) -> Iterator[Notice]:
        self.tournament.paused = self.pauses
        for leg in Leg.objects.filter(pairing__tournament=self.tournament, receipt=None):
            # A match may have ended this very moment.
            with suppress(Invalid):
                (games.hold if self.pauses else games.release)(leg.match)
        yield (Paused if self.pauses else Resumed)(subject=self.tournament, **self.signed)


class ResumeEvent(PauseEvent):
    """End a pause."""

    name = "resume"
    needs_reason = False
    pauses = False

    def offers(self) -> Iterator[Offer]:
        return iter(())  # The console has a button for it at the top.
