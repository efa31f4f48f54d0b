"""The moves of a file that was handed in: that they are new, and giving them to their match."""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from common.errors import Conflict
from games import services as games
from games.formats import MatchRecord
from games.formats.identity import TELLING_PLAYS, Moves
from games.formats.packing import unpack
from games.formats.reader_process import ParsedMatch
from games.imports.models import MoveIndex
from games.imports.services.copies import index_match
from games.models import Match, Seat
from games.transcripts import record_of_match
from tournaments.models import HandedInFile, Pairing

_INDEXED_AT_ONCE = 50


def index_alike(pairing: Pairing, record: MatchRecord) -> None:
    """Index the players' latest matches here that ended with this score, to be compared."""
    theirs = Seat.objects.filter(player__in=pairing.players).values("match")
    alike = Match.objects.filter(
        Q(result__score=list(record.score)) | Q(result__score=list(record.score[::-1])),
        pk__in=theirs,
        source=Match.Source.ONLINE,
        length=record.length,
    ).exclude(move_index__sequence=F("sequence"))
    for match in alike.with_moves().order_by("-created_at")[:_INDEXED_AT_ONCE]:
        index_match(match, Moves.of(record_of_match(match)))


def is_same_match(one: str, other: str) -> bool:
    """Of two `Moves`, as they are stored."""
    shared = Moves.from_text(one).shared_with(Moves.from_text(other))
    return one == other or (shared or 0) >= TELLING_PLAYS


def require_unused(file: HandedInFile) -> None:
    """Somebody's private import of it is no use of it, and nor is a result that was voided."""
    counted = MoveIndex.objects.filter(opening=file.opening, match__result__void=False)
    counted = counted.exclude(match__source=Match.Source.IMPORTED)
    waiting = HandedInFile.objects.filter(opening=file.opening).exclude(pairing=file.pairing)
    known = [*counted.values_list("moves", flat=True), *waiting.values_list("moves", flat=True)]
    if any(is_same_match(file.moves, moves) for moves in known):
        message = _("The file’s match has already been used for another result on this site.")
        raise Conflict(message, code="already_used")


def attach(file: HandedInFile, match: Match) -> None:
    """To a match that has its result."""
    parsed = ParsedMatch.of(unpack(MatchRecord, file.packed))
    games.attach_transcript(match, parsed)
    index_match(Match.objects.get(pk=match.pk), parsed.moves)
