"""Finding out whether a player has a match already, and which copy of it is the longer."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from accounts.names import name_key
from games.formats import MatchRecord
from games.formats.dates import readings
from games.formats.identity import TELLING_PLAYS, Moves
from games.formats.reader_process import ParsedMatch
from games.imports.models import MoveIndex
from games.models import Match, Seat
from games.transcripts import record_of_match

INDEX_BATCH = 200


class Copy(NamedTuple):
    match: Match
    record: MatchRecord
    moves: Moves


def index_matches(owner: Player) -> bool:
    """Index some of the owner's own matches, and of imports from before there was an index.

    False if there are no more. Nobody pays for this until they import something.
    """
    played = Match.objects.filter(seats__player=owner).exclude(source=Match.Source.IMPORTED)
    due = [
        *played.with_moves().exclude(move_index__sequence=F("sequence"))[:INDEX_BATCH],
        *Match.objects.filter(imported__owner=owner, move_index=None)[:INDEX_BATCH],
    ]
    for match in due:
        index_match(match, Moves.of(record_of_match(match)))
    return len(due) >= INDEX_BATCH


def index_match(match: Match, moves: Moves) -> None:
    fields = {"sequence": match.sequence, "opening": moves.opening, "moves": str(moves)}
    MoveIndex.objects.update_or_create(match=match, defaults=fields)


def drop_index(match: Match, **signal: object) -> None:
    MoveIndex.objects.filter(match=match).delete()


def known_copy(owner: Player, parsed: ParsedMatch) -> Copy | None:
    """The match as the site itself has it, or else the owner's longest import of it."""
    best = None
    for entry in _alike(owner, parsed).select_related("match__result"):
        moves = Moves.from_text(entry.moves)
        shared = parsed.moves.shared_with(moves)
        if shared is None:
            continue
        copy = Copy(entry.match, record_of_match(entry.match), moves)
        if shared < TELLING_PLAYS and not _details_agree(parsed, copy):
            continue
        if copy.match.source != Match.Source.IMPORTED:
            return copy
        if best is None or is_longer(copy.record, copy.moves, best):
            best = copy
    return best


def is_longer(record: MatchRecord, moves: Moves, than: Copy) -> bool:
    if _progress(record) != _progress(than.record):
        return _progress(record) > _progress(than.record)
    return moves.goes_past(than.moves, _last_game_is_over(than.record))


def _alike(owner: Player, parsed: ParsedMatch) -> QuerySet[MoveIndex]:
    moves = parsed.moves
    openings = Q(opening__in=[*moves.shorter_openings, moves.opening])
    if moves.may_open_further:
        openings |= Q(opening__startswith=moves.opening)
    played = Seat.objects.filter(player=owner).exclude(match__source=Match.Source.IMPORTED)
    theirs = Q(match__imported__owner=owner) | Q(match__in=played.values("match"))
    return MoveIndex.objects.filter(openings, theirs, match__length=parsed.outline.length)


def _progress(record: MatchRecord) -> tuple[bool, int]:
    return _is_over(record), sum(game.winner is not None for game in record.games)


def _is_over(record: MatchRecord) -> bool:
    return bool(record.length) and record.winner is not None


def _last_game_is_over(record: MatchRecord) -> bool:
    return not record.games or record.games[-1].winner is not None


def _details_agree(parsed: ParsedMatch, copy: Copy) -> bool:
    """Matches that stop in the opening can share their plays, so all else must fit too."""
    new, old = parsed.outline, copy.record
    if sorted(map(name_key, new.players)) != sorted(map(name_key, old.players)):
        return False
    if new.variant != old.variant:
        return False
    if new.match_id and old.match_id and new.match_id != old.match_id:
        return False
    if _days(new) and _days(old) and not _days(new) & _days(old):
        return False
    if bool(parsed.moves.games) != bool(copy.moves.games):
        return bool(new.match_id) and new.match_id == old.match_id
    if parsed.moves.outlasts(copy.moves, _last_game_is_over(old)):
        return False
    if copy.moves.outlasts(parsed.moves, _last_game_is_over(new)):
        return False
    if any(
        _is_over(one) and len(one.games) < len(other.games)
        for one, other in ((new, old), (old, new))
    ):
        return False
    return all(ours == theirs for ours, theirs in zip(_winners(new), _winners(old), strict=False))


def _days(record: MatchRecord) -> set[object]:
    return set(readings(record.date or record.written_date).values())


def _winners(record: MatchRecord) -> list[str]:
    seats = (game.winner for game in record.games if game.winner is not None)
    return [name_key(record.players[seat]) for seat in seats]
