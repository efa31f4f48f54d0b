from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from games import services as games
from tournaments.notices.base import (
    PairingNotice,
)
from tournaments.ruling import MatchRuling


class MatchPaused(PairingNotice, kind="pairing.paused"):
    sentence = _("%(pairing)s is paused.")
    logged = True


class MatchResumed(MatchPaused, kind="pairing.resumed"):
    sentence = _("%(pairing)s goes on.")


class PauseMatch(MatchRuling):
    """Stop one match's clock."""

    name = "pause"
    title = _("Pause the match")
    help = _("The clock stops until you resume it.")
    position = 60

    def is_in_force(self) -> bool:
        return self.match.state.pause.held

    def apply(self) -> Iterator[Notice]:
        games.hold(self.match)
        yield MatchPaused(**self.about, **self.signed)


class ResumeMatch(MatchRuling):
    """End a match's pause."""

    name = "resume"
    title = _("Resume the match")
    help = _("The clock runs again.")
    position = 60
    needs_reason = False

    def is_in_force(self) -> bool:
        return not self.match.state.pause.held

    def apply(self) -> Iterator[Notice]:
        games.release(self.match)
        yield MatchResumed(**self.about, **self.signed)
