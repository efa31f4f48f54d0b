"""Taking the demo away, except what real people's matches, events and ratings rest on."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.registry import erase_player
from clubs.models import Club, Membership
from common import live
from common.errors import Conflict, NotFound
from games import services as games
from games.imports.models import FileName
from games.models import Match, OpenChallenge, Seat
from games.services.roll_tallies import take_back_rolls
from ratings import services as ratings
from ratings.models import RatingChange
from tournaments import services as tournaments
from tournaments.models import Entry, League, Member, Open, Pairing, Tournament
from tournaments.services.disbanding import dissolve
from tournaments.services.setup import delete_events

from .models import Demo

# Querysets, so that each use sees the site as it then is.
_STAND_INS = Player.objects.filter(stand_in__isnull=False)
_REAL = Player.objects.filter(stand_in=None).exclude(kind__in=[Player.Kind.BOT, Player.Kind.TEAM])


@dataclass(frozen=True)
class Left:
    """What stays because real people had a part in it."""

    matches: int
    club: Club | None

    def __str__(self) -> str:
        lines = [_("The demo has been removed.")]
        if self.matches:
            line = _("Matches kept, since real players’ records rest on them: %(count)s.")
            lines.append(line % {"count": self.matches})
        if self.club:
            line = _("%(club)s stays, because real players have events or guests in it.")
            lines.append(line % {"club": self.club})
        return " ".join(lines)


@transaction.atomic
def remove(consenting: Player | None = None) -> Left:
    """`consenting` gives up their own unrated matches and events with the stand-ins."""
    demo = Demo.objects.select_for_update().first()
    if demo is None:
        raise NotFound(_("There is no demo to remove."))
    if demo.is_building:
        raise Conflict(_("The demo is being made. Remove it once it is ready, or in a minute."))
    ratings.pull_results(take_over=True)
    _remove_samples(demo)
    theirs = Match.objects.filter(pk__in=Seat.objects.filter(player__in=_STAND_INS).values("match"))
    in_club = Tournament.objects.filter(club=demo.club_id)
    needed, events = _needed(demo, theirs, consenting)
    keeps_club = (
        in_club.filter(pk__in=events).exists()
        or Match.objects.filter(club__isnull=False, club=demo.club_id)
        .filter(Q(pk__in=needed) | ~Q(pk__in=theirs), seats__player__in=_REAL)
        .exists()
        or _REAL.filter(kind=Player.Kind.GUEST, memberships__club=demo.club_id or 0).exists()
    )
    doomed = in_club.exclude(pk__in=events)
    if keeps_club:
        doomed = doomed.filter(Q(pk__in=demo.events.all()) | Q(members__player__in=_STAND_INS))
    opens = list(doomed.exclude(part_of=None).values_list("part_of", flat=True))
    of_doomed = set(Match.objects.filter(leg__pairing__tournament__in=doomed))
    delete_events(Tournament.objects.filter(pk__in=list(doomed.values_list("pk", flat=True))))
    _delete_matches(of_doomed | set(theirs.exclude(pk__in=needed)))
    League.objects.filter(club=demo.club_id, divisions=None).delete()
    Open.objects.filter(pk__in=opens, events=None).delete()
    if demo.race:
        demo.race.delete()
    _stop_playing(theirs)
    left = Left(theirs.count(), demo.club if keeps_club else None)
    if left.club:
        _hand_over(left.club, demo.wanted_by)
    elif demo.club:
        _delete_matches(set(demo.club.matches.all()))
        dissolve(demo.club)
    for player in _STAND_INS.all():
        _dismiss(player)
    demo.delete()
    for club in {None, left.club}:
        ratings.rebuild(club)
    for topic in ("demo", "lobby", "tournaments", "ratings"):
        live.publish_change(topic)
    return left


def _needed(
    demo: Demo, theirs: QuerySet[Match], consenting: Player | None
) -> tuple[set[str], set[str]]:
    """The ids of the matches and of the events that must stay."""
    begun = theirs.exclude(started_at=None, result=None, club=None)
    seats = Seat.objects.filter(match__in=begun, player__in=_REAL)
    matches = set(
        seats.exclude(player=consenting, match__rated=False).values_list("match", flat=True)
    )
    matches |= _behind_real_ratings(theirs)
    # Merely having entered one of the demo's own events does not keep it.
    entries = Member.objects.filter(player__in=_REAL).exclude(
        tournament__in=demo.events.filter(started_at=None)
    )
    entries = entries.exclude(player=consenting, tournament__in=demo.events.all())
    kept = (
        ~Q(club=demo.club_id)
        | Q(pk__in=entries.values("tournament"))
        | Q(pk__in=Pairing.objects.filter(legs__match__in=matches).values("tournament"))
    )
    events = Tournament.objects.filter(kept)
    whole = Tournament.objects.filter(kept | Q(league__in=events.values("league")))
    matches |= set(theirs.filter(leg__pairing__tournament__in=whole).values_list("pk", flat=True))
    return matches, set(whole.filter(club=demo.club_id).values_list("pk", flat=True))


def _behind_real_ratings(theirs: QuerySet[Match]) -> set[str]:
    """A real player's rating change used a stand-in's rating, which came of earlier matches."""
    changes = RatingChange.objects.filter(match__in=theirs).order_by("-played_at", "-result_id")
    real = set(_REAL.filter(seats__match__in=theirs).values_list("pk", flat=True))
    used: set[tuple[int | None, int]] = set()
    found = set()
    for match, club, *pair in changes.values_list(
        "match", "club", "result__winner", "result__loser"
    ):
        if any(pk in real or (club, pk) in used for pk in pair):
            found.add(match)
            used.update((club, pk) for pk in pair)
    return found


def _remove_samples(demo: Demo) -> None:
    matches = Match.objects.filter(pk__in=demo.uploads.values("files__match"))
    names = FileName.objects.filter(
        Q(on_the_left__match__in=matches) | Q(on_the_right__match__in=matches)
    )
    guests = list(names.values_list("guest", flat=True))
    _delete_matches(set(matches))
    demo.uploads.all().delete()
    FileName.objects.filter(guest__in=guests, on_the_left=None, on_the_right=None).delete()
    Player.objects.filter(pk__in=guests, file_name=None).delete()


def _delete_matches(matches: set[Match]) -> None:
    doomed = Match.objects.filter(pk__in=[match.pk for match in matches])
    take_back_rolls(doomed)
    doomed.delete()


def _stop_playing(theirs: QuerySet[Match]) -> None:
    """Nobody is left waiting for a stand-in, and nobody's rating gains by its going."""
    OpenChallenge.objects.filter(challenger__in=_STAND_INS).delete()
    for match in theirs.filter(leg=None, result=None).exclude(status=Match.Status.CANCELLED):
        games.cancel_match(match)
    Entry.objects.held_by(*_STAND_INS.all()).filter(tournament__started_at=None).delete()
    for entry in Entry.objects.held_by(*_STAND_INS.all()).filter(left_at=None):
        tournaments.leave_for_good(entry, _("The demo was removed."))


def _hand_over(club: Club, heir: Player | None) -> None:
    """To the administrator who added the demo, or else a director, or the first to have joined."""
    if club.memberships.filter(role=Membership.Role.OWNER, player__in=_REAL).exists():
        return
    people = club.memberships.filter(player__in=_REAL, player__user__isnull=False)
    member = people.filter(player=heir).first() or people.order_by("role", "id").first()
    heir = member.player if member else _REAL.filter(user__is_superuser=True).first()
    if heir:
        club.memberships.update_or_create(player=heir, defaults={"role": Membership.Role.OWNER})


def _dismiss(player: Player) -> None:
    """Delete a stand-in. One who sits in a match that stays loses the account, but not the name."""
    player.memberships.all().delete()
    erase_player(player, player.name)
    with suppress(ProtectedError):
        player.delete()
