"""In a Swiss, somebody who has gone home would give a free win in every later round."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import services as clubs
from tournaments.models import Entry, Pairing

from .access import log
from .notices import tell_entrant


def has_rounds_to_miss(pairing: Pairing) -> bool:
    """Whether this pairing is of the latest round, and more may be paired after it."""
    tournament = pairing.tournament
    if not tournament.kind.is_paired_by_round:
        return False
    if tournament.kind.has_set_rounds and pairing.round == tournament.rounds:
        return False
    return not tournament.pairings.filter(round__gt=pairing.round).exists()


def withdraw_no_show(pairing: Pairing, side: int) -> None:
    """Stop pairing them, until they or a director say that they are here."""
    tournament, entry = pairing.tournament, pairing.sides[side]
    if not (entry.is_in and has_rounds_to_miss(pairing)):
        return
    entry.status, entry.left_at = Entry.Status.WITHDRAWN, timezone.now()
    entry.missed_round = pairing.round
    entry.save()
    text = _("%(name)s did not turn up, and is not paired again.") % {"name": entry}
    log(tournament, None, text)
    tell_entrant(entry, _("you did not turn up, and were withdrawn. You can come back in."))
    console = reverse("tournaments:console", args=[tournament.pk])
    key = f"{tournament.topic}.no-show"
    clubs.tell_directors(tournament.club, f"{tournament}: {text}", console, key)


def excuse_no_shows(pairing: Pairing) -> None:
    """Put back whoever was withdrawn for a forfeit that no longer stands."""
    for entry in pairing.sides:
        if entry.missed_round == pairing.round:
            put_back(entry)
            log(pairing.tournament, None, _("%(name)s is back in.") % {"name": entry})
            tell_entrant(entry, _("you are back in."))


def put_back(entry: Entry) -> None:
    entry.status, entry.left_at = Entry.Status.ENTERED, None
    entry.vacancy, entry.missed_round = "", None
    entry.save()
