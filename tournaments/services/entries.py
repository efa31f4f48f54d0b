"""Getting into an event before it starts, and out again."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs.models import Club
from common.errors import Conflict, Forbidden, Invalid
from tournaments.models import Entry, Tournament

from .access import require_status
from .progress import changing, directing
from .seeding import event_ratings

OPEN = Tournament.Status.OPEN
CHECK_IN_OPENS = timedelta(hours=1)


def enter(player: Player, tournament: Tournament) -> Entry:
    """Enter oneself, or join the waiting list of a full event."""
    with changing(tournament):
        require_status(tournament, OPEN)
        if obstacle := obstacle_to_entering(tournament, player):
            raise Forbidden(obstacle)
        full = _entered(tournament) >= tournament.capacity
        status = Entry.Status.WAITING if full else Entry.Status.ENTERED
        return put_in(
            tournament,
            player,
            status,
            checked_in=check_in_is_open(tournament),
            exempt=clubs.directs(tournament.club, player),
        )


def obstacle_to_entering(tournament: Tournament, player: Player) -> str:
    """Why this player cannot enter themselves, if they cannot. An invitation lifts every limit."""
    if tournament.entries.filter(player=player).exists() or clubs.directs(tournament.club, player):
        return ""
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
    return {entry: ratings[entry.player_id] for entry in held if entry.player_id in ratings}


def add_entry(
    director: Player, tournament: Tournament, *, player: str = "", guest: str = ""
) -> Entry:
    """Put in a person, a bot or a guest, checked in and whatever the director's own limits say."""
    with directing(director, tournament, OPEN):
        entry = admit(tournament, named(director, tournament.club, player, guest))
    _tell(entry, _("%(event)s: %(director)s has entered you."), director)
    return entry


def add_members(director: Player, tournament: Tournament) -> None:
    """Put in every member of the club who is not in yet, for the director to weed out."""
    with directing(director, tournament, OPEN):
        entered = tournament.entries.filter(status=Entry.Status.ENTERED).values("player")
        members = Player.objects.filter(memberships__club=tournament.club).exclude(pk__in=entered)
        added = [admit(tournament, member) for member in members.exclude(blocks__blocked=director)]
    for entry in added:
        _tell(entry, _("%(event)s: %(director)s has entered you."), director)


def admit(tournament: Tournament, player: Player) -> Entry:
    if _entered(tournament) >= (most := tournament.kind.largest_field):
        raise Conflict(_("This format takes %(most)s players at most.") % {"most": most})
    return put_in(tournament, player, Entry.Status.ENTERED, checked_in=True, exempt=True)


def invite(director: Player, tournament: Tournament, *, player: str) -> Entry:
    with directing(director, tournament, OPEN):
        invited = accounts.require_player(player)
        if invited.user_id is None:
            raise Invalid(_("A bot needs no invitation. Add it instead."))
        entry = put_in(tournament, invited, Entry.Status.INVITED, checked_in=False, exempt=True)
    _tell(entry, _("%(event)s: %(director)s invites you to enter."), director)
    return entry


def named(director: Player, club: Club, player: str, guest: str) -> Player:
    """The account called `player`, or else the club's guest called `guest`, new if need be."""
    if bool(player) == bool(guest):
        raise Invalid(_("Name either a player or a guest."))
    if guest:
        return clubs.guest_named(club, guest)
    found = accounts.require_player(player)
    if found.blocks.filter(blocked=director).exists():
        raise Conflict(_("%(name)s must enter by themselves.") % {"name": found})
    return found


def put_in(
    tournament: Tournament, player: Player, status: str, *, checked_in: bool, exempt: bool
) -> Entry:
    key = name_key(player.name)
    entry = tournament.entries.filter(name_key=key).first()
    if entry and entry.player_id != player.pk:
        message = _("The name %(name)s is taken in this tournament. Add an initial or a surname.")
        raise Conflict(message % {"name": player}, code="name_taken")
    if entry and (entry.is_in or entry.has_left or entry.status == status):
        message = _("%(name)s is already in this tournament.") % {"name": player}
        raise Conflict(message, code="name_taken" if player.is_guest else "already_entered")
    entry = entry or Entry(tournament=tournament, player=player, name_key=key)
    entry.status, entry.checked_in, entry.exempt = status, checked_in, exempt or entry.exempt
    entry.position = (tournament.entries.aggregate(last=Max("position"))["last"] or 0) + 1
    entry.save()
    return entry


def remove_entry(actor: Player, entry: Entry) -> None:
    """Leave before the start, or as a director take somebody out."""
    require_self_or_director(actor, entry)
    with changing(entry.tournament):
        require_status(entry.tournament, OPEN)
        if Entry.objects.filter(pk=entry.pk).delete()[0]:
            _tell(entry, _("%(event)s: %(director)s has taken you off the list."), actor)
        fill_from_waiting_list(entry.tournament)


def exempt(director: Player, entry: Entry) -> None:
    """Let somebody play whose rating has left the limits since they entered."""
    with directing(director, entry.tournament, OPEN):
        Entry.objects.filter(pk=entry.pk).update(exempt=True)


def fill_from_waiting_list(tournament: Tournament) -> None:
    room = max(0, tournament.capacity - _entered(tournament))
    for entry in tournament.entries.filter(status=Entry.Status.WAITING)[:room]:
        entry.status = Entry.Status.ENTERED
        entry.save(update_fields=["status"])
        _tell(entry, _("%(event)s: a place came free, and you are in."), None)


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
        accounts.dismiss(entry.player, tournament.topic)


def announce_check_in(tournament: Tournament) -> None:
    """Tell those who have yet to check in that they can, once."""
    untold = Tournament.objects.filter(pk=tournament.pk, check_in_announced=False)
    if untold.update(check_in_announced=True):
        expected = tournament.entries.filter(
            status__in=[Entry.Status.ENTERED, Entry.Status.WAITING]
        )
        for entry in expected.filter(checked_in=False).select_related("player"):
            _tell(entry, _("%(event)s: check-in is open. Check in, or you are left out."), None)


def place_seeds(director: Player, tournament: Tournament, *, players: Sequence[str]) -> None:
    """Seed these first, in this order, and the others after them as they stand."""
    with directing(director, tournament, OPEN):
        entries = {entry.name_key: entry for entry in tournament.entries.all()}
        keys = [name_key(name) for name in players]
        for name, key in zip(players, keys, strict=True):
            if key not in entries:
                raise Invalid(_("%(name)s is not in this tournament.") % {"name": name})
        for position, key in enumerate(dict.fromkeys([*keys, *entries]), 1):
            entries[key].position = position
        Entry.objects.bulk_update(entries.values(), ["position"], 200)
        tournament.seeding = Tournament.Seeding.MANUAL


def require_self_or_director(actor: Player, entry: Entry) -> None:
    if entry.player_id != actor.pk:
        clubs.require_director(entry.tournament.club, actor)


def _entered(tournament: Tournament) -> int:
    return tournament.entries.filter(status=Entry.Status.ENTERED).count()


def _tell(entry: Entry, message: str, director: Player | None) -> None:
    event = entry.tournament
    if entry.player != director and not (
        director and accounts.either_blocks(director, entry.player)
    ):
        text = message % {"event": event, "director": director}
        accounts.notify(entry.player, text, event.get_absolute_url(), key=event.topic)
