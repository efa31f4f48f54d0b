"""Putting a match that has been read into its owner's history."""

import datetime
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from accounts.names import name_key
from common.errors import Forbidden
from games import services as games
from games.engine import Ending, GameResult, How, Level, Rules
from games.engine.codec import encode
from games.engine.state import MAX_LENGTH
from games.formats import MatchRecord
from games.formats.apart import Reading
from games.imports.models import FileName, ImportedMatch, UploadedFile
from games.imports.records import record_of_match
from games.models import Game, Match, Result, Seat

MOST_IMPORTS = 50_000
RESEAT_BATCH = 20

Status = UploadedFile.Status


class Outcome(NamedTuple):
    """`remarks` are a stored match's warnings, or the reason for a failure."""

    status: UploadedFile.Status
    remarks: list[str]
    match: Match | None = None


@transaction.atomic
def store(owner: Player, reading: Reading | str) -> Outcome:
    """Store a match, private and unrated, unless its owner has it already."""
    if isinstance(reading, str):
        return Outcome(Status.FAILED, [reading])
    record = reading.outline
    _lock(owner)
    if known := _known_copy(owner, reading):
        return Outcome(Status.DUPLICATE, [], known)
    if record.length > MAX_LENGTH:
        return Outcome(Status.FAILED, [_("The site keeps matches of up to 25 points.")])
    if owner.imports.count() >= MOST_IMPORTS:
        return Outcome(Status.FAILED, [_("A player can keep up to 50,000 imported matches.")])
    left, right = _names(owner, record)
    players = _seated(owner, left, right)
    match = games.create_match(
        players,
        Rules(record.length, record.cube, record.jacoby, record.beavers),
        rated=False,
        private=True,
        source=Match.Source.IMPORTED,
        event_name=record.event or record.site,
    )
    ImportedMatch.objects.create(
        match=match,
        owner=owner,
        left=left,
        right=right,
        fingerprint=reading.fingerprint,
        packed=reading.packed,
    )
    Game.objects.bulk_create(Game(match=match, **encode(line)) for line in _scoresheet(record))
    games.record_result(
        match,
        None if record.winner is None else players[record.winner],
        ending=Ending.PLAYED,
        score=record.score,
        played_at=_played_at(record),
    )
    return Outcome(Status.STORED, list(record.warnings), match)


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
            for imported in rows.filter(pk__in=ids[start : start + RESEAT_BATCH]).defer("packed"):
                _reseat(imported.match, _seated(owner, imported.left, imported.right))


def set_private(owner: Player, match: Match, private: bool) -> None:
    _require_owner(owner, match)
    Match.objects.filter(pk=match.pk).update(private=private)


def delete_import(owner: Player, match: Match) -> None:
    _require_owner(owner, match)
    match.delete()


def _require_owner(owner: Player, match: Match) -> None:
    if not owner.imports.filter(pk=match.pk).exists():
        raise Forbidden(_("Only whoever imported a match can change it."))


def _lock(owner: Player) -> None:
    """One person's imports are stored one at a time, so that a match or a name is made once."""
    Player.objects.select_for_update(no_key=True).get(pk=owner.pk)


def _known_copy(owner: Player, reading: Reading) -> Match | None:
    imported = Match.objects.filter(
        imported__owner=owner, imported__fingerprint=reading.fingerprint
    )
    played_here = Match.objects.filter(pk=reading.outline.match_id, seats__player=owner).first()
    if played_here and record_of_match(played_here).fingerprint == reading.fingerprint:
        return played_here
    return imported.first()


def _names(owner: Player, record: MatchRecord) -> tuple[FileName, FileName]:
    left, right = (name or _("Unknown") for name in record.players)
    if name_key(left) == name_key(right):
        right = f"{right} (2)"
    return _name(owner, left), _name(owner, right)


def _name(owner: Player, name: str) -> FileName:
    key = name_key(name)[:200]
    return owner.file_names.filter(key=key).first() or owner.file_names.create(
        key=key, guest=accounts.create_guest(name), mine=key == owner.key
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
    if match.result and match.result.winner_id:
        seat = before.index(match.result.winner_id)
        Result.objects.filter(match=match).update(winner=players[seat], loser=players[1 - seat])


def _scoresheet(record: MatchRecord) -> Iterator[GameResult]:
    for number, game in enumerate(record.games, 1):
        if game.winner is not None:
            cube, after = game.cube.value, record.score_after(game)
            factor = 1 if game.how is How.CONCEDED else min(-(-game.value // cube), 3)
            yield GameResult(
                number=number,
                winner=game.winner,
                how=game.how or How.RESIGNED,
                level=list(Level)[factor - 1],
                cube=cube,
                value=game.value,
                points=after[game.winner] - game.score[game.winner],
                score=after,
                crawford=game.crawford,
            )


def _played_at(record: MatchRecord) -> datetime.datetime:
    """Noon, which is on the same day in nearly every time zone; now, if the file has no date."""
    now = timezone.now()
    if record.date < "1900":
        return now
    return min(datetime.datetime.fromisoformat(f"{record.date}T12:00Z"), now)
