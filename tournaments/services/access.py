"""Finding things that a viewer may see, and the checks that many services share."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict, Invalid, NotFound
from common.prepared import prepared
from tournaments.models import Entry, Pairing, Tournament


def find_tournament(pk: str, viewer: Player | None) -> Tournament:
    if pk.isalnum() and (found := _tournament(pk, viewer)):
        return found[0]
    raise NotFound(
        _("There is no such tournament for you to see. A private club's are for its members.")
    )


@prepared
def _tournament(pk: str, viewer: Player | None) -> QuerySet[Tournament]:
    return Tournament.objects.visible_to(viewer).select_related("club").filter(pk=pk)


def find_pairing(pk: int, viewer: Player | None) -> Pairing:
    if found := _pairing(pk, viewer):
        return found[0]
    raise NotFound(_("There is no such pairing."))


@prepared
def _pairing(pk: int, viewer: Player | None) -> QuerySet[Pairing]:
    visible = Pairing.objects.filter(tournament__in=Tournament.objects.visible_to(viewer))
    return visible.with_players().select_related("tournament__club").filter(pk=pk)


def find_entry(pk: int, viewer: Player | None) -> Entry:
    if found := _entry(pk, viewer):
        return found[0]
    raise NotFound(_("There is no such entry."))


@prepared
def _entry(pk: int, viewer: Player | None) -> QuerySet[Entry]:
    visible = Entry.objects.filter(tournament__in=Tournament.objects.visible_to(viewer))
    return visible.select_related("tournament__club").filter(pk=pk)


def side_in(pairing: Pairing, entry: Entry) -> int:
    require_both(pairing)
    if entry not in pairing.sides:
        raise Invalid(_("%(name)s is not in %(pairing)s.") % {"name": entry, "pairing": pairing})
    return pairing.sides.index(entry)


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


def refresh(row: Entry | Pairing, version: str = "") -> None:
    """Read a row again once its tournament is locked, still pointing at that same tournament.

    With the `version` that somebody was looking at, refuse if that is no longer how things stand.
    """
    tournament = row.tournament
    row.refresh_from_db()
    row.tournament = tournament
    vars(row).pop("player", None)
    require_version(row, version)


def require_version(row: Entry | Pairing, version: str) -> None:
    if version and version != row.version:
        message = _("%(what)s has changed since you saw it, so nothing was done. Look again.")
        raise Conflict(message % {"what": row}, code="stale")
