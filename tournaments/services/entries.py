"""Getting into an event before it starts, and out again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from activity import services as activity
from clubs import services as clubs
from common.errors import Conflict, Forbidden
from common.steps import in_steps
from tournaments.models import Entry, Member, Tournament
from tournaments.notices import events as notices
from tournaments.notices.base import entry_key, opened_key

from . import captains
from .access import require_status
from .progress import changing, directing
from .seeding import event_ratings

OPEN = Tournament.Status.OPEN
_TAKING_PART = (Entry.Status.ENTERED, Entry.Status.WAITING)
CHECK_IN_OPENS = timedelta(hours=1)


def enter(player: Player, tournament: Tournament) -> Entry:
    with changing(tournament):
        require_status(tournament, OPEN)
        require_individuals(tournament)
        if obstacle := obstacle_to_entering(tournament, player):
            raise Forbidden(obstacle)
        return put_in(
            tournament,
            player,
            status_on_entering(tournament),
            checked_in=check_in_is_open(tournament),
            exempt=clubs.directs(tournament.club, player),
        )


def status_on_entering(tournament: Tournament) -> str:
    full = _entered(tournament) >= tournament.capacity
    return Entry.Status.WAITING if full else Entry.Status.ENTERED


def require_individuals(tournament: Tournament) -> None:
    if tournament.has_teams:
        raise Conflict(_("This tournament is for teams, so enter one or join one."), code="teams")


def obstacle_to_entering(tournament: Tournament, player: Player) -> str:
    """Why this player cannot enter themselves, if they cannot. An invitation lifts every limit."""
    if clubs.is_banned(tournament.club, player):
        return _("You are banned from %(club)s.") % {"club": tournament.club}
    own = tournament.entries.in_the_draw().held_by(player)
    if clubs.directs(tournament.club, player):
        return ""
    if other := _other_division(tournament, player):
        return _("You are in %(event)s, and can play in one division only.") % {"event": other}
    if own.exists():
        return ""
    if tournament.people_only and player.automated:
        return _("This tournament is for people only, and your account is a bot’s.")
    if tournament.access == Tournament.Access.INVITED:
        return _("This tournament is by invitation.")
    members_only = tournament.access == Tournament.Access.MEMBERS
    if members_only and not clubs.membership_of(tournament.club, player):
        return _("This tournament is for members of %(club)s.") % {"club": tournament.club}
    rating = outside_rating_limits(tournament, [player]).get(player.pk)
    if rating is None:
        return ""
    if tournament.min_rating is not None and rating < tournament.min_rating:
        words = {"rating": rating, "limit": tournament.min_rating}
        return _("Your rating is %(rating)s, and this tournament needs %(limit)s or more.") % words
    words = {"rating": rating, "limit": tournament.max_rating or 0}
    return _("Your rating is %(rating)s, and this tournament is for up to %(limit)s.") % words


def _other_division(tournament: Tournament, player: Player) -> Tournament | None:
    if not tournament.is_division:
        return None
    own = Member.objects.filter(player=player, until=None, entry__status__in=_TAKING_PART)
    others = Tournament.objects.filter(part_of=tournament.part_of_id, members__in=own)
    others = others.exclude(pk=tournament.pk).exclude(status=Tournament.Status.CANCELLED)
    return next((each for each in others if each.is_division), None)


def outside_rating_limits(tournament: Tournament, players: list[Player]) -> dict[int, int]:
    """The ratings, by player id, of those of these players whom the limits shut out."""
    lowest, highest = tournament.min_rating, tournament.max_rating
    if lowest is None and highest is None:
        return {}
    ratings = event_ratings(tournament.club, players, online=tournament.is_online)
    return {
        pk: rating
        for pk, exact in ratings.items()
        for rating in [round(exact)]
        if (lowest is not None and rating < lowest) or (highest is not None and rating > highest)
    }


def ineligible(tournament: Tournament, entries: list[Entry]) -> dict[Entry, int]:
    """Those whose rating has left the limits since they entered themselves, with that rating."""
    held = [entry for entry in entries if not entry.exempt]
    ratings = outside_rating_limits(tournament, [entry.player for entry in held])
    return {entry: ratings[entry.player.pk] for entry in held if entry.player.pk in ratings}


def add_entry(director: Player, tournament: Tournament, player: Player) -> Entry:
    """Put in a person, a bot or a guest, checked in and whatever the director's own limits say."""
    with directing(director, tournament, OPEN):
        require_willing(director, player)
        activity.record(notices.Entered(subject=tournament, actor=director, player=player))
        return admit(tournament, player)


def add_members(director: Player, tournament: Tournament) -> None:
    """Put in every member of the club who is not in yet, for the director to weed out."""
    clubs.require_director(tournament.club, director)
    entries = ManyEntries(tournament)
    members = Player.objects.filter(memberships__club=tournament.club)
    entered = entries.entered()
    players = [each for each in members.exclude(blocks__blocked=director) if each.pk not in entered]
    entries.check(players)

    def admit_and_tell(lot: Sequence[Player]) -> None:
        entries.admit(director, lot)
        for player in lot:
            activity.record(notices.Entered(subject=tournament, actor=director, player=player))

    in_steps(players, 20, admit_and_tell)


def admit(tournament: Tournament, player: Player) -> Entry:
    if not player.is_team:
        require_individuals(tournament)
    _require_room(tournament, 1)
    return put_in(tournament, player, Entry.Status.ENTERED, checked_in=True, exempt=True)


def _require_room(tournament: Tournament, more: int) -> None:
    if _entered(tournament) + more > (most := tournament.largest_field):
        raise Conflict(_("This format takes %(most)s players at most.") % {"most": most})


@dataclass(frozen=True)
class ManyEntries:
    """Entering a whole list: `check` it all first, and then `admit` a few at a time."""

    tournament: Tournament

    @property
    def event_id(self) -> str:
        return self.tournament.pk

    def entered(self) -> set[int]:
        members = self.tournament.members.filter(entry__status=Entry.Status.ENTERED)
        return set(members.values_list("player", flat=True))

    def check(self, players: Sequence[Player]) -> None:
        require_status(self.tournament, OPEN)
        require_individuals(self.tournament)
        _require_room(self.tournament, len(players))
        held = dict(self.tournament.members.values_list("player", "player__name"))
        names = set(map(name_key, held.values()))
        for player in (each for each in players if each.pk not in held):
            if name_key(player.name) in names:
                raise name_taken(player)
            names.add(name_key(player.name))

    def admit(self, director: Player, players: Sequence[Player]) -> None:
        tournament = self.tournament
        with directing(director, tournament, OPEN):
            known = dict(
                tournament.members.filter(player__in=players).values_list("player", "entry")
            )
            new = [player for player in players if player.pk not in known]
            _require_room(tournament, len(new))
            let_in = {"status": Entry.Status.ENTERED, "checked_in": True, "exempt": True}
            tournament.entries.filter(pk__in=known.values()).update(**let_in)
            first = next_position(tournament)
            entries = Entry.objects.bulk_create(
                Entry(tournament=tournament, position=first + n, **let_in) for n in range(len(new))
            )
            Member.objects.bulk_create(
                Member(tournament=tournament, entry=entry, player=player)
                for entry, player in zip(entries, new, strict=True)
            )


def name_taken(player: Player) -> Conflict:
    message = _("The name %(name)s is taken in this tournament. Add an initial or a surname.")
    return Conflict(message % {"name": player}, code="name_taken")


def next_position(tournament: Tournament) -> int:
    return int(tournament.entries.aggregate(last=Max("position"))["last"] or 0) + 1


def require_willing(director: Player, player: Player) -> None:
    if player.blocks.filter(blocked=director).exists():
        raise Conflict(_("%(name)s must enter by themselves.") % {"name": player})


def require_not_banned(tournament: Tournament, player: Player) -> None:
    if player.user_id and clubs.is_banned(tournament.club, player):
        words = {"name": player, "club": tournament.club}
        raise Conflict(_("%(name)s is banned from %(club)s.") % words, code="banned")


def namesakes(tournament: Tournament, player: Player) -> list[Entry]:
    """The entries of other players who have this one's name. The API tells entries apart by it."""
    alike = tournament.members.filter(player__search_key=player.search_key, until=None)
    others = alike.exclude(player=player).select_related("entry")
    return [m.entry for m in others if name_key(m.player.name) == name_key(player.name)]


def put_in(
    tournament: Tournament, player: Player, status: str, *, checked_in: bool, exempt: bool
) -> Entry:
    require_not_banned(tournament, player)
    entry = tournament.entries.held_by(player).first()
    if entry is None and namesakes(tournament, player):
        raise name_taken(player)
    if entry and (entry.is_in or entry.team_id or entry.has_left or entry.status == status):
        message = _("%(name)s is already in this tournament.") % {"name": player}
        raise Conflict(message, code="name_taken" if player.is_guest else "already_entered")
    is_new, entry = entry is None, entry or Entry(tournament=tournament)
    entry.status, entry.checked_in, entry.exempt = status, checked_in, exempt or entry.exempt
    entry.position = next_position(tournament)
    entry.save()
    activity.mark_read(player, opened_key(tournament))
    if is_new:
        entry.members.create(tournament=tournament, player=player)
    return entry


def remove_entry(actor: Player, entry: Entry) -> None:
    """Leave before the start, or as a director take somebody out.

    A captain can take out their team or its people. An invitation into one can always be declined.
    """
    require_self_or_director(actor, entry)
    tournament = entry.tournament
    with changing(tournament):
        unanswered = Entry.objects.filter(pk=entry.pk, status=Entry.Status.INVITED)
        if not (entry.team_id and unanswered.exists()):
            require_status(tournament, OPEN)
        if Entry.objects.filter(pk=entry.pk).exists():
            notice = notices.TakenOffTheList(subject=tournament, actor=actor, player=entry.player)
            activity.record(notice)
            Entry.objects.filter(pk=entry.pk).delete()
        if entry.team:
            captains.see_to_captain(entry.team)
        elif tournament.has_teams:
            forget_unused_teams()
        if tournament.is_open:
            fill_from_waiting_list(tournament)


def forget_unused_teams() -> None:
    Player.objects.filter(kind=Player.Kind.TEAM, entry_memberships=None, seats=None).delete()


def exempt(director: Player, entry: Entry) -> None:
    """Let somebody play whose rating has left the limits since they entered."""
    with directing(director, entry.tournament, OPEN):
        Entry.objects.filter(pk=entry.pk).update(exempt=True)


def fill_from_waiting_list(tournament: Tournament) -> None:
    room = max(0, tournament.capacity - _entered(tournament))
    for entry in tournament.entries.filter(status=Entry.Status.WAITING)[:room]:
        entry.status = Entry.Status.ENTERED
        entry.save(update_fields=["status"])
        activity.record(notices.PlaceCameFree(subject=tournament, player=entry.player))


def check_in_is_open(tournament: Tournament) -> bool:
    return not tournament.starts_at or timezone.now() >= tournament.starts_at - CHECK_IN_OPENS


def check_in(actor: Player, entry: Entry, *, present: bool = True) -> None:
    require_self_or_director(actor, entry)
    tournament = entry.tournament
    with changing(tournament):
        require_status(tournament, OPEN)
        if not check_in_is_open(tournament) and not clubs.directs(tournament.club, actor):
            raise Conflict(_("Check-in opens an hour before the start."))
        Entry.objects.filter(pk=entry.pk).update(checked_in=present)
        activity.mark_read(entry.player, entry_key(tournament))


def announce_check_in(tournament: Tournament) -> None:
    """Tell those who have yet to check in that they can, once."""
    untold = Tournament.objects.filter(pk=tournament.pk, check_in_announced=False)
    if untold.update(check_in_announced=True):
        expected = tournament.entries.filter(
            status__in=[Entry.Status.ENTERED, Entry.Status.WAITING]
        )
        for entry in expected.filter(checked_in=False).with_players():
            activity.record(notices.CheckInOpened(subject=tournament, player=entry.player))


def place_seeds(director: Player, tournament: Tournament, *, players: Sequence[Entry]) -> None:
    """Seed these first, in this order, and the others after them as they stand."""
    with directing(director, tournament, OPEN):
        order = list(dict.fromkeys([*players, *tournament.entries.in_the_draw()]))
        for position, entry in enumerate(order, 1):
            entry.position = position
        Entry.objects.bulk_update(order, ["position"], 200)
        tournament.seeding = Tournament.Seeding.MANUAL


def require_self_or_director(actor: Player, entry: Entry) -> None:
    """Or, for a team and its people, whoever runs that team."""
    if entry.player == actor or captains.leads(actor, entry):
        return
    if entry.team:
        captains.require_manager(actor, entry.team)
    else:
        clubs.require_director(entry.tournament.club, actor)


def _entered(tournament: Tournament) -> int:
    return tournament.entries.filter(status=Entry.Status.ENTERED).count()
