"""Giving a pairing the moves of an import, such as a match that was typed in from a video."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from activity import services as activity
from analysis import services as analysis
from clubs import services as clubs
from common.errors import Conflict, Forbidden, Invalid
from games import services as games
from games.formats import MatchRecord, write_mat
from games.formats.identity import Moves
from games.formats.packing import pack
from games.imports.models import MoveIndex
from games.imports.services import delete_import
from games.imports.services.owning import require_owner
from games.models import Match
from games.transcripts import record_of_match
from tournaments.models import Entry, HandedInFile, Leg, Pairing, Tournament
from tournaments.notices.base import about
from tournaments.notices.transcripts import MovesAttached, MovesRemoved

from . import transcripts
from .arranging.files import hand_in, without_names

MOST_OFFERED = 30

_over_the_board = Leg.objects.filter(
    match__source=Match.Source.OVER_THE_BOARD, winner__isnull=False, forfeit=False
)
_without_moves = _over_the_board.filter(match__transcript=None)


def transcribed_legs(pairing: Pairing) -> QuerySet[Leg]:
    return _over_the_board.filter(pairing=pairing, match__transcript__isnull=False)


def lacks_moves(pairing: Pairing) -> bool:
    return _without_moves.filter(pairing=pairing).exists()


def pairings_for(player: Player, imported: Match) -> list[Pairing]:
    """Those that this import could be, with the ones whose names it has first."""
    entries = Entry.objects.held_by(player)
    own = Q(first__in=entries) | Q(second__in=entries)
    directed = Q(tournament__club__in=clubs.directed_by(player))
    played = Exists(_without_moves.filter(pairing=OuterRef("pk"), match__length=imported.length))
    waiting = Q(state="ready", length=imported.length, tournament__play_elsewhere=True)
    found = Pairing.objects.filter((own | directed) & played | own & waiting)
    found = found.filter(tournament__in=Tournament.objects.visible_to(player))
    recent = found.with_players().select_related("tournament").order_by("-pk")[: 10 * MOST_OFFERED]
    names = {name_key(each.name) for each in imported.players}

    def unknown_names(pairing: Pairing) -> int:
        return len(names - {name_key(str(side)) for side in pairing.sides})

    return sorted((each for each in recent if not each.is_team_match), key=unknown_names)[
        :MOST_OFFERED
    ]


def attach_import(player: Player, pairing: Pairing, imported: Match) -> None:
    """Where the result is not in yet, the moves are handed in for the opponent to confirm."""
    if pairing.side_of(player) is None and not clubs.directs(pairing.tournament.club, player):
        raise Forbidden(_("Only its players and the club’s directors can do that for a match."))
    require_owner(player, imported)
    record = record_of_match(imported)
    if not pairing.is_settled and not lacks_moves(pairing):
        if not pairing.tournament.play_elsewhere:
            raise Conflict(_("Give the pairing’s result first, and then attach its moves."))
        seat = imported.seat_of(player)
        hand_in(
            player,
            pairing,
            write_mat(record).encode(),
            "" if seat is None else record.players[seat],
        )
        return
    moves = Moves.of(record)
    transcripts.index_alike(pairing, record)
    with transaction.atomic():
        leg, record = _fitting_leg(pairing, record)
        packed = pack(without_names(record))
        file = HandedInFile(pairing=pairing, packed=packed, opening=moves.opening, moves=str(moves))
        transcripts.require_unused(file)
        transcripts.attach(file, leg.match)
        # Kept, it would count twice in its owner's PR.
        delete_import(player, imported)
        analysis.queue_report(leg.match)
        activity.record(MovesAttached(**about(pairing), actor=player))


def _fitting_leg(pairing: Pairing, record: MatchRecord) -> tuple[Leg, MatchRecord]:
    """With the record in that leg's seats. Names tell the sides apart, and else the winner does."""
    legs = list(_without_moves.filter(pairing=pairing).select_related("match"))
    if not legs:
        raise Conflict(_("%(pairing)s has no match that lacks its moves.") % {"pairing": pairing})
    if record.winner is None:
        raise Invalid(_("These moves stop before the end of the match."), code="unfinished")
    names = [name_key(player.name) for player in pairing.players]
    for leg in legs:
        seated = record if record.winner == leg.winner else record.with_seats_swapped()
        crossed = any(name_key(name) == names[1 - seat] for seat, name in enumerate(seated.players))
        if not crossed and leg.score in (None, list(seated.score)):
            return leg, seated
    text = _("In these moves %(name)s wins %(high)s–%(low)s, which is not the pairing’s result.")
    words = {"name": record.players[record.winner], "high": max(record.score)}
    raise Invalid(text % {**words, "low": min(record.score)}, code="wrong_result")


@transaction.atomic
def remove_moves(director: Player, pairing: Pairing) -> None:
    clubs.require_director(pairing.tournament.club, director)
    matches = [leg.match for leg in transcribed_legs(pairing).select_related("match")]
    if not matches:
        raise Conflict(_("%(pairing)s has no moves that were attached.") % {"pairing": pairing})
    for match in matches:
        games.detach_transcript(match)
    MoveIndex.objects.filter(match__in=matches).delete()
    activity.record(MovesRemoved(**about(pairing), actor=director))
