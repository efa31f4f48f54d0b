"""Who runs a team."""

from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common.errors import Forbidden
from tournaments.models import Entry
from tournaments.notices.teams import MadeCaptain, about_team


def leads(actor: Player | None, entry: Entry) -> bool:
    """Whether they are the captain of this team, or of this person's."""
    if actor is None or not entry.tournament.has_teams:
        return False
    return (
        Entry.objects.filter(team=entry.team_id or entry.pk, captain=True).held_by(actor).exists()
    )


def manages(actor: Player | None, team: Entry) -> bool:
    """Its captain does, and the directors of its own club. A visiting team's hosts do not."""
    return leads(actor, team) or clubs.directs(team.club or team.tournament.club, actor)


def require_manager(actor: Player, team: Entry) -> None:
    if not manages(actor, team):
        raise Forbidden(_("Only a team’s captain or a director of its club can do that."))


def sees_line_ups(actor: Player | None, team: Entry) -> bool:
    """As `manages`, but not a director who is in a rival team."""
    if actor is None or not manages(actor, team):
        return False
    rivals = team.tournament.entries.filter(status__in=Entry.WITH_TEAM).exclude(team=team)
    return not rivals.held_by(actor).exists()


def can_be_captain(person: Entry) -> bool:
    return person.status in Entry.WITH_TEAM and person.player.user_id is not None


def appoint(person: Entry, actor: Player | None = None) -> None:
    assert person.team
    person.team.people.filter(captain=True).update(captain=False)
    Entry.objects.filter(pk=person.pk).update(captain=True)
    activity.record(MadeCaptain(**about_team(person.team, person.player), actor=actor))


def see_to_captain(team: Entry, actor: Player | None = None) -> None:
    """A team that has lost its captain is led by the first on its list who has an account."""
    team.people.filter(captain=True).exclude(status__in=Entry.WITH_TEAM).update(captain=False)
    fit = [person for person in team.roster if can_be_captain(person)]
    if fit and not any(person.captain for person in fit):
        appoint(fit[0], actor)
