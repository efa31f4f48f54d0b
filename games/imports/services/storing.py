"""Putting a match that has been read into its owner's history."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import services as accounts
from accounts.models import Player
from accounts.names import name_key
from common.messages import message
from games import services as games
from games.engine import Ending, Rules, new_match
from games.engine.codec import encode
from games.engine.state import MAX_LENGTH
from games.formats import MatchRecord
from games.formats.reader_process import ParsedMatch
from games.imports.models import FileName, ImportedMatch, UploadedFile
from games.models import Match, Result, Seat
from games.services.loading import lock
from games.services.writing import set_state

from .copies import Copy, index_match, index_matches, is_longer, known_copy
from .dating import take_date

MOST_IMPORTS = 50_000
RESEAT_BATCH = 20

Status = UploadedFile.Status

_TOO_LONG = message(gettext_noop("The site keeps matches of up to 25 points."))
_TOO_MANY = message(gettext_noop("A player can keep up to 50,000 imported matches."))


class Outcome(NamedTuple):
    """`remarks` are a stored match's warnings, or the reason for a failure."""

    status: UploadedFile.Status
    remarks: list[str]
    match: Match | None = None


def store(owner: Player, parsed: ParsedMatch | str) -> Outcome:
    """Store a match, private and unrated, unless its owner has as much of it already."""
    if isinstance(parsed, str):
        return Outcome(Status.FAILED, [parsed])
    record = parsed.outline
    if record.length > MAX_LENGTH:
        return Outcome(Status.FAILED, [_TOO_LONG])
    while index_matches(owner):
        pass
    with transaction.atomic():
        _lock(owner)
        known = known_copy(owner, parsed)
        if known and known.match.source != Match.Source.IMPORTED:
            return Outcome(Status.DUPLICATE, [], known.match)
        if known and not is_longer(record, parsed.moves, known):
            take_date(known.match.imported, record)
            return Outcome(Status.DUPLICATE, [], known.match)
        if known:
            return Outcome(Status.REPLACED, list(record.warnings), _replace(owner, known, parsed))
        if owner.imports.count() >= MOST_IMPORTS:
            return Outcome(Status.FAILED, [_TOO_MANY])
        return Outcome(Status.STORED, list(record.warnings), _create(owner, parsed))


def claim_names(owner: Player, mine: Collection[int], offered: Collection[int]) -> None:
    """Of the `offered` names, by id, make these the owner's, in old imports as in those to come."""
    names = owner.file_names.filter(pk__in=offered)
    names.filter(pk__in=mine).update(mine=True)
    names.exclude(pk__in=mine).update(mine=False)
    seats = Seat.objects.filter(match=OuterRef("pk"), player=owner)
    on_the_left, on_the_right = (Exists(seats.filter(index=index)) for index in (0, 1))
    misplaced = owner.imports.filter(
        (Q(left__mine=True) ^ on_the_left) | (Q(left__mine=False, right__mine=True) ^ on_the_right)
    )
    ids = list(misplaced.values_list("pk", flat=True))
    rows = owner.imports.select_related("left__guest", "right__guest", "match__result")
    # Many small transactions: on SQLite a long one would hold up every move on the site.
    for start in range(0, len(ids), RESEAT_BATCH):
        with transaction.atomic():
            _lock(owner)
            for imported in rows.filter(pk__in=ids[start : start + RESEAT_BATCH]):
                _reseat(imported.match, _seated(owner, imported.left, imported.right))


def _lock(owner: Player) -> None:
    """One person's imports are stored one at a time, so that a match or a name is made once."""
    Player.objects.select_for_update(no_key=True).get(pk=owner.pk)


def _create(owner: Player, parsed: ParsedMatch) -> Match:
    record = parsed.outline
    left, right = _names(owner, record)
    match = games.create_match(
        _seated(owner, left, right),
        _rules(record),
        rated=False,
        private=True,
        source=Match.Source.IMPORTED,
        event_name=record.event or record.site,
        time_zone="UTC",
    )
    match.date_known = False
    match.save(update_fields=["date_known"])
    _fill(ImportedMatch(match=match, owner=owner, left=left, right=right), parsed)
    return match


def _replace(owner: Player, known: Copy, parsed: ParsedMatch) -> Match:
    """Give an import the moves of a longer copy. Its address and its visibility stay."""
    record, match = parsed.outline, lock(known.match.pk)
    imported, played_at = match.imported, match.result.played_at if match.result else None
    old_names, names = (imported.left, imported.right), _names(owner, record)
    if any(name.mine for name in old_names) and not any(name.mine for name in names):
        # The owner is in it under a name that they have not claimed yet.
        names = old_names if parsed.starter == known.record.starter else old_names[::-1]
    imported.left, imported.right = names
    match.result, match.rules, match.sequence = None, encode(_rules(record)), 0
    match.event_name = record.event or match.event_name or record.site
    match.players = _seated(owner, *names)
    set_state(match, new_match(_rules(record)))
    match.save()
    for rows in (match.results, match.log, match.seats):
        rows.all().delete()
    Seat.objects.bulk_create(
        Seat(match=match, index=index, player=player) for index, player in enumerate(match.players)
    )
    _fill(imported, parsed, played_at)
    return match


def _fill(imported: ImportedMatch, parsed: ParsedMatch, played_at: datetime | None = None) -> None:
    """Give a match that has only its players the rest."""
    match, record = imported.match, parsed.outline
    imported.site = record.site or imported.site
    imported.save()
    games.attach_transcript(match, parsed)
    index_match(match, parsed.moves)
    games.record_result(
        match,
        None if record.winner is None else match.players[record.winner],
        ending=Ending.PLAYED,
        score=record.score,
        played_at=played_at,
    )
    take_date(imported, record)


def _rules(record: MatchRecord) -> Rules:
    return Rules(record.length, record.cube, record.jacoby, record.beavers, variant=record.variant)


def _names(owner: Player, record: MatchRecord) -> tuple[FileName, FileName]:
    left, right = (name or _("Unknown") for name in record.players)
    if name_key(left) == name_key(right):
        right = f"{right} (2)"
    return _name(owner, left), _name(owner, right)


def _name(owner: Player, name: str) -> FileName:
    key = name_key(name)[:200]
    return owner.file_names.filter(key=key).first() or owner.file_names.create(
        key=key, guest=accounts.create_guest(name), mine=key == name_key(owner.name)
    )


def _seated(owner: Player, left: FileName, right: FileName) -> list[Player]:
    if left.mine:
        return [owner, right.guest]
    return [left.guest, owner if right.mine else right.guest]


def _reseat(match: Match, players: list[Player]) -> None:
    before = list(match.seats.values_list("player_id", flat=True))
    # The owner leaves one seat before taking the other: nobody may hold both.
    for index in sorted((0, 1), key=lambda index: not players[index].is_guest):
        if before[index] != players[index].pk:
            Seat.objects.filter(match=match, index=index).update(player=players[index])
    Match.objects.filter(pk=match.pk).update(review_due=True)
    if match.result and match.result.winner_id:
        seat = before.index(match.result.winner_id)
        Result.objects.filter(match=match).update(winner=players[seat], loser=players[1 - seat])
