from collections.abc import Iterable, Iterator

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from common.errors import Conflict
from tournaments.fields import Newcomer
from tournaments.models import Leg
from tournaments.notices.base import EntryNotice
from tournaments.ruling import EntryRuling
from tournaments.services import legs
from tournaments.services.entries import namesakes, require_willing
from tournaments.services.no_shows import put_back
from tournaments.services.reconciling import clear, spare_from_deadline, voided_reports


class Substituted(EntryNotice, kind="entry.substituted"):
    sentence = _("%(substitute)s takes the place of %(player)s.")
    logged = True
    substitute: Player

    def readers(self) -> Iterable[Player]:
        return [self.player, self.substitute]


class Substitute(EntryRuling):
    """Somebody else takes over an entry, with its record. Played matches stay their players'."""

    name = "substitute"
    title = _("Substitute")
    help = _("Somebody else takes over this place in the draw, with its record.")
    position = 30
    fields = {"newcomer": Newcomer(_("Name"))}

    def apply(self, newcomer: Player) -> Iterator[Notice]:
        entry, tournament = self.subject, self.tournament
        require_willing(self.actor, newcomer)
        for other in (*tournament.entries.held_by(newcomer), *namesakes(tournament, newcomer)):
            if other.pk in tournament.seeds:
                raise Conflict(_("%(name)s is already in this tournament.") % {"name": newcomer})
            other.delete()
        self._call_off_matches()
        yield Substituted(
            subject=tournament, **self.signed, player=entry.player, substitute=newcomer
        )
        now = timezone.now()
        entry.members.filter(until=None).update(until=now)
        entry.members.create(tournament=tournament, player=newcomer, since=now)
        put_back(entry)

    def _call_off_matches(self) -> None:
        unplayed = [p for p in self.tournament.pairings.of(self.subject) if not p.is_settled]
        self.consequences += voided_reports(unplayed)
        for leg in Leg.objects.filter(pairing__in=unplayed, receipt=None):
            if legs.has_begun(leg):
                line = gettext("%(pairing)s is in play, and will be called off.")
                self.consequences.append(line % {"pairing": leg.pairing})
            legs.strike(leg, self.actor, self.reason)
        clear([pairing.pk for pairing in unplayed])
        spare_from_deadline(self.tournament, [pairing.pk for pairing in unplayed])
