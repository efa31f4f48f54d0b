"""Finding things that a viewer may see, and the checks that many services share."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from common.errors import Conflict, Invalid, NotFound
from tournaments.models import Entry, LogLine, Pairing, Tournament


class Consequences(Conflict):
    """What an action would do that cannot be undone. Asking again with `confirm` does it."""

    code = "confirm"

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = list(lines)
        super().__init__(" ".join([*lines, _("Confirm to go ahead.")]))


def find_tournament(pk: str, viewer: Player | None) -> Tournament:
    visible = Tournament.objects.visible_to(viewer).select_related("club")
    if pk.isalnum() and (tournament := visible.filter(pk=pk).first()):
        return tournament
    raise NotFound(
        _("There is no such tournament for you to see. A private club's are for its members.")
    )


def find_pairing(pk: int, viewer: Player | None) -> Pairing:
    visible = Pairing.objects.filter(tournament__in=Tournament.objects.visible_to(viewer))
    related = visible.select_related("tournament__club", "first__player", "second__player")
    if pairing := related.filter(pk=pk).first():
        return pairing
    raise NotFound(_("There is no such pairing."))


def find_entry(pk: int, viewer: Player | None) -> Entry:
    visible = Entry.objects.filter(tournament__in=Tournament.objects.visible_to(viewer))
    if entry := visible.select_related("tournament__club", "player").filter(pk=pk).first():
        return entry
    raise NotFound(_("There is no such entry."))


def side_named(pairing: Pairing, name: str) -> int:
    require_both(pairing)
    for side, entry in enumerate(pairing.sides):
        if name_key(name.strip()) in (entry.name_key, name_key(entry.player.name)):
            return side
    raise Invalid(_("%(name)s is not in %(pairing)s.") % {"name": name, "pairing": pairing})


def side_of(pairing: Pairing, player: Player | None) -> int | None:
    for side, entry in enumerate((pairing.first, pairing.second)):
        if entry and player and entry.player_id == player.pk:
            return side
    return None


def require_both(pairing: Pairing) -> None:
    if len(pairing.sides) < 2:
        raise Conflict(_("That pairing does not have two players."))


def require_unsettled(pairing: Pairing) -> None:
    require_both(pairing)
    if pairing.is_settled:
        raise Conflict(_("%(pairing)s is already decided.") % {"pairing": pairing})


def require_status(tournament: Tournament, *allowed: str) -> None:
    if tournament.status not in allowed:
        causes: dict[str, str] = {
            Tournament.Status.OPEN: _("The tournament has not started yet."),
            Tournament.Status.RUNNING: _("The tournament has already started."),
            Tournament.Status.FINISHED: _("The tournament is over."),
            Tournament.Status.CANCELLED: _("The tournament was cancelled."),
        }
        raise Conflict(causes[tournament.status])


def log(tournament: Tournament, author: Player | None, text: str, reason: str = "") -> None:
    LogLine.objects.create(tournament=tournament, author=author, text=text, reason=reason)


def refresh(row: Entry | Pairing, version: str = "") -> None:
    """Read a row again once its tournament is locked, still pointing at that same tournament.

    With the `version` that somebody was looking at, refuse if that is no longer how things stand.
    """
    tournament = row.tournament
    row.refresh_from_db()
    row.tournament = tournament
    require_version(row, version)


def require_version(row: Entry | Pairing, version: str) -> None:
    if version and version != row.version:
        message = _("%(what)s has changed since you saw it, so nothing was done. Look again.")
        raise Conflict(message % {"what": row}, code="stale")


def erase_name(player: Player, old: str) -> None:
    """Put a deleted account's new name in place of its old one, in the logs of its events."""
    whole_name = re.compile(rf"(?<![\w.-]){re.escape(old)}(?![\w-]|\.\w)", re.IGNORECASE)
    for line in LogLine.objects.filter(tournament__entries__player=player):
        line.text, line.reason = (whole_name.sub(player.name, t) for t in (line.text, line.reason))
        line.save()
