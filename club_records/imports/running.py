"""The one way in for an import, from a page or the API."""

from base64 import b64decode

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import services as clubs
from clubs.models import Club
from common.errors import Invalid

from .batches import storing
from .plans import Order, Plan
from .results import import_results
from .rosters import EntryList, import_roster

# In base64 this has to fit into DATA_UPLOAD_MAX_MEMORY_SIZE.
LARGEST_FILE = 8_000_000


def decoded(file: str) -> bytes:
    try:
        return b64decode(file, validate=True)
    except ValueError as error:
        raise Invalid(_("The file is not in base64.")) from error


def require_size(order: Order) -> None:
    if len(order.source) > LARGEST_FILE:
        raise Invalid(_("The file is larger than 8 MB. Split it."))


def run(kind: str, director: Player, club: Club, order: Order, event: EntryList | None) -> Plan:
    """Import `members`, `entrants` or `results`."""
    clubs.require_director(club, director)
    require_size(order)
    with storing(kind, director, club, order, event.event_id if event else "") as batch:
        if kind == "results":
            plan = import_results(club, order, batch)
        else:
            plan = import_roster(club, order, batch, event)
    plan.batch = batch
    return plan
