from collections.abc import Iterable, Iterator

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from common.errors import Conflict
from tournaments.fields import Newcomer
from tournaments.models import Entry, Leg
from tournaments.notices.base import EntryNotice
from tournaments.ruling import EntryRuling
from tournaments.services import boards, captains, legs, rosters
from tournaments.services.entries import namesakes, require_not_banned, require_willing
from tournaments.services.leaving import take_out
from tournaments.services.no_shows import put_back
from tournaments.services.reconciling import clear, spare_from_deadline, voided_reports
from tournaments.services.rosters import Newcomers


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

    def is_open_to_entrant(self) -> bool:
        """A visiting team's players are for its own club to choose."""
        team = self.subject.team
        return bool(team and team.club and captains.manages(self.actor, team))

    def obstacle(self) -> str:
        team = self.subject.team
        if team and not captains.manages(self.actor, team):
            return gettext("The players of %(team)s are for its own club to choose.") % {
                "team": team
            }
        return super().obstacle()

    def apply(self, newcomer: Newcomers) -> Iterator[Notice]:
        leaver, substitute = self.subject.player, newcomer.player
        require_willing(self.actor, substitute)
        require_not_banned(self.tournament, substitute)
        if self.subject.team:
            self._change_in_team(self.subject.team, substitute)
        else:
            self._hand_over(newcomer)
        yield Substituted(
            subject=self.tournament, **self.signed, player=leaver, substitute=substitute
        )

    def _hand_over(self, newcomer: Newcomers) -> None:
        entry, tournament, substitute = self.subject, self.tournament, newcomer.player
        for other in (*tournament.entries.held_by(substitute), *namesakes(tournament, substitute)):
            if other.is_in_the_draw:
                raise Conflict(_("%(name)s is already in this tournament.") % {"name": substitute})
            other.delete()
        self._call_off_matches()
        now = timezone.now()
        entry.members.filter(until=None).update(until=now)
        entry.members.create(tournament=tournament, player=substitute, since=now)
        entry.people.filter(status=Entry.Status.INVITED).delete()
        entry.people.filter(left_at=None).update(
            status=Entry.Status.WITHDRAWN, left_at=now, captain=False
        )
        entry.player, entry.club = substitute, None
        put_back(entry)
        rosters.fill(self.actor, entry, newcomer.people)

    def _change_in_team(self, team: Entry, substitute: Player) -> None:
        """The substitute has an entry of their own, so that each keeps their own record."""
        leaver = self.subject
        Entry.objects.filter(pk=leaver.pk).update(status=Entry.Status.WITHDRAWN)
        rosters.fill(self.actor, team, [substitute])
        person = self.tournament.entries.held_by(substitute).get()
        if person == leaver or not person.plays:
            raise Conflict(_("%(name)s cannot be put in without asking.") % {"name": substitute})
        Entry.objects.filter(pk=person.pk).update(position=leaver.position)
        self.consequences += take_out(leaver, Entry.Status.WITHDRAWN, person)[1:]

    def _call_off_matches(self) -> None:
        unplayed = [p for p in self.tournament.pairings.of(self.subject) if not p.is_settled]
        self.consequences += voided_reports(unplayed)
        self.consequences += boards.what_discarding_undoes([pairing.pk for pairing in unplayed])
        for leg in Leg.objects.filter(pairing__in=unplayed, receipt=None):
            if legs.has_begun(leg):
                line = gettext("%(pairing)s is in play, and will be called off.")
                self.consequences.append(line % {"pairing": leg.pairing})
            legs.strike(leg, self.actor, self.reason)
        clear([pairing.pk for pairing in unplayed])
        spare_from_deadline(self.tournament, [pairing.pk for pairing in unplayed])
