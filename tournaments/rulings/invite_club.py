from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs import services as clubs
from clubs.actions.fields import Field, Values
from clubs.models import Club
from common.errors import Conflict
from common.sorting import in_order
from tournaments.models import Entry
from tournaments.notices.base import EventNotice
from tournaments.ruling import OPEN, EventRuling, Offer
from tournaments.services import entries, rosters

_CLUBS_OFFERED = 500


class ClubInvited(EventNotice, kind="tournament.club_invited"):
    sentence = _("%(name)s was invited to enter a team.")
    logged = True
    name: str


class OtherClub(Field):
    """By its slug."""

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        others = Club.objects.visible_to(action.actor).exclude(pk=action.tournament.club_id)
        choices = in_order(others.values_list("slug", "name")[:_CLUBS_OFFERED], itemgetter(1))
        return {name: forms.ChoiceField(label=self.label, choices=choices)} if choices else {}

    def value(self, name: str, body: Values, action: Any) -> Club:
        return clubs.require_club(body[name], action.actor)


class InviteClub(EventRuling):
    """Ask another club's directors to enter a team. Only that club chooses its players."""

    name = "club-invitations"
    title = _("Invite another club")
    help = _("One of its directors accepts, and is its captain. You have no say in their team.")
    position = 10
    statuses = (OPEN,)
    needs_reason = False
    fields = {"club": OtherClub(_("Club"))}

    def obstacle(self) -> str:
        return "" if self.tournament.has_teams else gettext("This tournament is for individuals.")

    def offers(self) -> Iterator[Offer]:
        return (offer for offer in super().offers() if offer.inputs)

    def apply(self, club: Club) -> Iterator[Notice]:
        tournament = self.tournament
        if club == tournament.club or tournament.entries.filter(club=club).exists():
            raise Conflict(_("%(name)s is already in this tournament.") % {"name": club})
        name = rosters.new_team(club.name).player
        team = entries.put_in(tournament, name, Entry.Status.INVITED, checked_in=False, exempt=True)
        team.club = club
        team.save()
        rosters.invite_club(self.actor, tournament, team)
        yield ClubInvited(subject=tournament, **self.signed, name=club.name)
