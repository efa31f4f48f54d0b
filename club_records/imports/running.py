"""The one way in for an import, from a page or the API."""

from base64 import b64decode

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from common.errors import Invalid

from .plans import Order, Plan
from .results import import_results
from .rosters import EntryList, import_roster

LARGEST_FILE = 1_000_000


def decoded(file: str) -> bytes:
    try:
        return b64decode(file, validate=True)
    except ValueError as error:
        raise Invalid(_("The file is not in base64.")) from error


def require_size(order: Order) -> None:
    if len(order.source) > LARGEST_FILE:
        raise Invalid(_("The file is larger than 1 MB. Split it."))


def run(kind: str, director: Player, club: Club, order: Order, event: EntryList | None) -> Plan:
    """Import `members`, `entrants` or `results`."""
    require_size(order)
    if kind == "results":
        return import_results(director, club, order)
    return import_roster(director, club, order, event)
