"""Making a team, and getting people into it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common.errors import Conflict, Forbidden, Invalid
from common.limits import Limit
from common.text import visible_text
from moderation.services import either_blocks
from tournaments.models import Entry, Tournament
from tournaments.notices import teams as notices
from tournaments.notices.base import entry_key
from tournaments.notices.teams import about_team

from . import captains, entries
from .access import refresh, require_status
from .progress import changing

Status = Entry.Status
LONGEST_NAME = 80
LARGEST_ROSTER = 24
_LEADERS_ASKED = 10
INVITATIONS = Limit("team invitations", 60, 3600)


class Newcomers(NamedTuple):
    """Whoever is to hold an entry: an individual, or a team with its people in board order."""

    player: Player
    people: Sequence[Player] = ()


def new_team(name: str, people: Sequence[Player] = ()) -> Newcomers:
    """A pair that gives no name goes by those of its two people."""
    if not name.strip() and len(people) == 2:
        name = " & ".join(map(str, people))[:LONGEST_NAME]
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= LONGEST_NAME or tidy != visible_text(tidy):
        raise Invalid(_("A team’s name is 1 to 80 printable characters."))
    if len(set(people)) < len(people):
        raise Invalid(_("Somebody is listed twice."))
    return Newcomers(Player.objects.create(name=tidy, kind=Player.Kind.TEAM), people)


def require_teams(tournament: Tournament) -> None:
    if not tournament.has_teams:
        raise Conflict(_("This tournament is for individuals."), code="individuals")


def enter_team(actor: Player, tournament: Tournament, team: Newcomers) -> Entry:
    """A director's team is in at once. Anybody else is its captain, and invites the others."""
    with changing(tournament):
        require_status(tournament, Tournament.Status.OPEN)
        require_teams(tournament)
        if clubs.directs(tournament.club, actor):
            return admit(actor, tournament, team)
        if obstacle := entries.obstacle_to_entering(tournament, actor):
            raise Forbidden(obstacle)
        status, early = entries.status_on_entering(tournament), entries.check_in_is_open(tournament)
        entry = entries.put_in(tournament, team.player, status, checked_in=early, exempt=True)
        own = _join(entry, actor, Status.NOT_PLAYING)
        captains.appoint(own, actor)
        _list(actor, entry, team.people)
        return entry


def admit(director: Player, tournament: Tournament, newcomers: Newcomers) -> Entry:
    """The caller holds the event's lock."""
    entries.require_willing(director, newcomers.player)
    entry = entries.admit(tournament, newcomers.player)
    fill(director, entry, newcomers.people)
    return entry


def fill(actor: Player, team: Entry, people: Sequence[Player]) -> None:
    if people:
        _list(actor, team, people)
        captains.see_to_captain(team, actor)


def carry_over(team: Entry) -> None:
    """Give a league's team the people, the captain and the club that it had last season."""
    last = Entry.objects.held_by(team.player).exclude(pk=team.pk).latest("pk")
    team.club = last.club
    team.save()
    gone = set(team.tournament.club.removals.values_list("player", flat=True))
    for person in last.roster:
        player = person.player
        if person.status in Entry.WITH_TEAM and player.pk not in gone:
            # They may have played for a team of another division too.
            is_taken = team.tournament.entries.held_by(player).exists()
            if player.kind != Player.Kind.DELETED and not is_taken:
                joined = _join(team, player, person.status)
                Entry.objects.filter(pk=joined.pk).update(captain=person.captain)
    captains.see_to_captain(team)


def add_player(actor: Player, team: Entry, *, player: Player) -> None:
    """Put somebody at the foot of a team's list. A captain can only invite them, but for guests."""
    tournament = team.tournament
    captains.require_manager(actor, team)
    with changing(tournament):
        require_status(tournament, Tournament.Status.OPEN, Tournament.Status.RUNNING)
        require_team(team)
        refresh(team)
        if team.status == Status.INVITED:
            raise Conflict(_("Accept the invitation first."))
        fill(actor, team, [player])


def require_team(entry: Entry) -> None:
    if not entry.player.is_team:
        raise Conflict(_("%(name)s is not a team.") % {"name": entry})


def _list(actor: Player, team: Entry, people: Sequence[Player]) -> None:
    for player in people:
        if player == actor:
            _join(team, player, Status.IN_TEAM)
        elif _may_pick(actor, team, player):
            entries.require_willing(actor, player)
            _join(team, player, Status.IN_TEAM)
            if team.tournament.is_open:
                activity.record(notices.PutInTeam(**about_team(team, player), actor=actor))
        else:
            _require_invitable(actor, team, player)
            INVITATIONS.count(actor.pk)
            _join(team, player, Status.INVITED)
            activity.record(notices.AskedToJoin(**about_team(team, player), actor=actor))


def _may_pick(actor: Player, team: Entry, player: Player) -> bool:
    """Without asking. The director of a visiting club picks only from its members."""
    if team.club:
        is_member = clubs.membership_of(team.club, player) is not None
        return is_member and (player.is_guest or clubs.directs(team.club, actor))
    return player.is_guest or clubs.directs(team.tournament.club, actor)


def _require_invitable(actor: Player, team: Entry, player: Player) -> None:
    tournament, words = team.tournament, {"name": player, "club": team.club or team.tournament.club}
    if player.user_id is None:
        raise Forbidden(_("Only a director can put %(name)s in a team.") % words)
    if either_blocks(actor, player):
        raise Conflict(_("You cannot invite %(name)s.") % words)
    closed = tournament.club.private or tournament.access == Tournament.Access.MEMBERS
    if closed and not clubs.membership_of(team.club or tournament.club, player):
        raise Conflict(_("%(name)s is not a member of %(club)s.") % words)
    if entries.outside_rating_limits(tournament, [player]):
        raise Conflict(_("The rating of %(name)s is outside this tournament’s limits.") % words)


def _join(team: Entry, player: Player, status: str) -> Entry:
    tournament = team.tournament
    person = _place_of(team, player, status) or Entry(tournament=tournament, team=team)
    most = 2 if tournament.doubles and team.status != Status.INVITED else LARGEST_ROSTER
    listed = team.people.filter(status__in=[Status.IN_TEAM, Status.INVITED]).exclude(pk=person.pk)
    if status != Status.NOT_PLAYING and listed.count() >= most:
        message = _("%(team)s can have %(most)s players at most.")
        raise Conflict(message % {"team": team, "most": most})
    if person.status == Status.NOT_PLAYING and status == Status.INVITED:
        raise Conflict(_("%(name)s must enter by themselves.") % {"name": player})
    entries.require_not_banned(tournament, player)
    is_new = person.pk is None
    if is_new and entries.namesakes(tournament, player):
        raise entries.name_taken(player)
    if person.status != Status.INVITED:
        person.position = entries.next_position(tournament)
    person.status, person.left_at, person.exempt = status, None, True
    person.save()
    if is_new:
        person.members.create(tournament=tournament, player=player)
    if status == Status.IN_TEAM and not tournament.is_open:
        activity.record(notices.JoinedInPlay(**about_team(team, player)))
    return person


def _place_of(team: Entry, player: Player, status: str) -> Entry | None:
    """The entry that they have in this team already. A mere invitation elsewhere gives way."""
    held = team.tournament.entries.held_by(player).first()
    if held is None:
        return None
    is_asked_again = status == Status.INVITED and held.status != Status.NOT_PLAYING
    if held.team == team and not (held.plays or is_asked_again):
        if held.status != Status.DISQUALIFIED:
            return held
    elif held.team != team and _gives_way(held, status):
        held.delete()
        return None
    message = _("%(name)s is already in this tournament.") % {"name": player}
    raise Conflict(message, code="name_taken" if player.is_guest else "already_entered")


def _gives_way(held: Entry, status: str) -> bool:
    is_left_out = bool(held.tournament.seeds) and not held.is_in_the_draw
    return is_left_out or (held.status == Status.INVITED and status != Status.INVITED)


def accept(player: Player, person: Entry) -> None:
    """Accept an invitation into a team. Whoever accepts for a visiting club is its captain."""
    tournament = person.tournament
    if person.player != player:
        raise Forbidden(_("Only whoever was invited can accept."))
    with changing(tournament):
        require_status(tournament, Tournament.Status.OPEN, Tournament.Status.RUNNING)
        refresh(person)
        if person.status in Entry.WITH_TEAM:
            return
        if person.status != Status.INVITED or not (team := person.team):
            raise Conflict(_("You have no invitation into a team."))
        team.tournament = tournament
        if team.status == Status.INVITED:
            require_status(tournament, Tournament.Status.OPEN)
            team.people.exclude(pk=person.pk).delete()
            team.status = entries.status_on_entering(tournament)
            team.save()
            _join(team, player, Status.NOT_PLAYING)
            told = list(tournament.club.directors())
        else:
            _join(team, player, Status.IN_TEAM)
            told = [each.player for each in team.roster if each.captain]
        captains.see_to_captain(team, player)
        activity.mark_read(player, entry_key(tournament))
        for reader in told:
            activity.record(notices.Accepted(**about_team(team, reader), actor=player))


def invite_club(director: Player, tournament: Tournament, team: Entry) -> None:
    """Ask each director of a visiting team's club to lead it. The caller holds the event's lock."""
    assert team.club
    here = tournament.members.values("player")
    asked = team.club.directors().exclude(pk__in=here).exclude(blocks__blocked=director)
    if not (leaders := list(asked.exclude(pk=director.pk)[:_LEADERS_ASKED])):
        raise Conflict(_("%(club)s has no director whom you can invite.") % {"club": team.club})
    INVITATIONS.count(director.pk)
    for player in leaders:
        _join(team, player, Status.INVITED)
        activity.record(notices.AskedToLead(**about_team(team, player), actor=director))


def make_captain(actor: Player, person: Entry) -> None:
    """Hand a team over to another of its people, who must have an account."""
    captains.require_manager(actor, person.team or person)
    with changing(person.tournament):
        require_status(person.tournament, Tournament.Status.OPEN, Tournament.Status.RUNNING)
        refresh(person)
        if not captains.can_be_captain(person):
            raise Conflict(_("A captain must be in the team, and have an account."))
        if not person.captain:
            captains.appoint(person, actor)


def put_in_order(actor: Player, team: Entry, *, players: Sequence[Entry]) -> None:
    """List these first, in this order, and the others after them as they stand."""
    captains.require_manager(actor, team)
    with changing(team.tournament):
        require_status(team.tournament, Tournament.Status.OPEN, Tournament.Status.RUNNING)
        require_in_team(team, players)
        order = list(dict.fromkeys([*players, *team.roster]))
        for person, position in zip(order, sorted(each.position for each in order), strict=True):
            person.position = position
        Entry.objects.bulk_update(order, ["position"])


def require_in_team(team: Entry, people: Sequence[Entry]) -> None:
    require_team(team)
    if stranger := next((each for each in people if each.team_id != team.pk), None):
        raise Invalid(_("%(name)s is not in %(team)s.") % {"name": stranger, "team": team})
