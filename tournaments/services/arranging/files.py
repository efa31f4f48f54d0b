"""Handing in the file of a match that was played elsewhere."""

from dataclasses import replace
from io import BytesIO

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from common.errors import Conflict, Forbidden, Invalid
from common.limits import Limit
from common.translating import translated
from games.engine import VARIANTS
from games.formats import MatchFileError, MatchRecord
from games.formats.archives import members
from games.formats.packing import pack, unpack
from games.formats.reader_process import ParsedMatch, read_in_child_process
from games.terms import describe_length
from tournaments.models import HandedInFile, Pairing

from .. import legs
from ..access import require_unsettled
from ..reports import Statement, report_file
from ..transcripts import index_alike, require_unused
from .times import own_pairing

FILES = Limit("handing_in", 30, 3600)


def hand_in(player: Player, pairing: Pairing, data: bytes, me: str = "") -> None:
    """Report the result that a match file shows. `me` is the sender's name in that file."""
    if pairing.side_of(player) is None:
        raise Forbidden(_("Only its players can do that for a match."))
    require_unsettled(pairing)
    if not pairing.tournament.play_elsewhere:
        raise Conflict(_("This event takes no matches that were played elsewhere."))
    FILES.count(player.pk)
    parsed = _read(data)
    _require_fit(pairing, parsed)
    seat = _own_seat(player, pairing, parsed.outline, me)
    record = without_names(unpack(MatchRecord, parsed.packed))
    record = record if seat == pairing.side_of(player) else record.with_seats_swapped()
    file = HandedInFile(
        pairing=pairing,
        side=pairing.side_of(player) or 0,
        packed=pack(record),
        score=list(record.score),
        opening=parsed.moves.opening,
        moves=str(parsed.moves),
    )
    index_alike(pairing, record)
    with own_pairing(player, pairing) as side:
        leg = legs.open_leg(pairing)
        if side != file.side or (leg and legs.has_begun(leg)):
            raise Conflict(_("This match is played on the site, which records its result."))
        _require_fit(pairing, parsed)
        require_unused(file)
        assert record.winner is not None
        report_file(pairing, player, Statement(record.winner, file.score), file)


def record_for(pairing: Pairing) -> MatchRecord | None:
    """The moves that wait to be confirmed, under the players' own names."""
    file = HandedInFile.objects.filter(pairing=pairing).first()
    if file is None:
        return None
    first, second = (player.name for player in pairing.players)
    record = unpack(MatchRecord, file.packed)
    return replace(record, players=(first, second), event=pairing.tournament.name)


def _read(data: bytes) -> ParsedMatch:
    try:
        count, contents = members("", BytesIO(data))
    except MatchFileError as error:
        raise Invalid(translated(error), code="unreadable") from error
    if count > 1:
        raise Invalid(
            _("That zip holds several files. Hand in the one match by itself."), code="unreadable"
        )
    member = next(contents)
    parsed = member.error or read_in_child_process([member.data])[0]
    if isinstance(parsed, str):
        raise Invalid(translated(parsed), code="unreadable")
    return parsed


def _require_fit(pairing: Pairing, parsed: ParsedMatch) -> None:
    record, variant = parsed.outline, pairing.tournament.variant
    if record.length != pairing.length:
        message = _("The file’s match has the wrong length: %(found)s, and not %(wanted)s.")
        found, wanted = (describe_length(each.length).lower() for each in (record, pairing))
        raise Invalid(message % {"found": found, "wanted": wanted}, code="wrong_length")
    if record.variant != variant:
        message = _("The file’s match is not of this event’s variant, %(variant)s.")
        raise Invalid(message % {"variant": _(VARIANTS[variant].label)}, code="wrong_variant")
    if record.winner is None:
        message = _("The file’s match is unfinished: it stops at %(one)s–%(other)s.")
        one, other = record.score
        raise Invalid(message % {"one": one, "other": other}, code="unfinished")
    if not parsed.moves.games:
        raise Invalid(_("The file has no moves in it."), code="no_moves")
    if sorted(record.games[0].score) != sorted(pairing.head_start or (0, 0)):
        message = _("The file does not hold the whole match: it starts at %(one)s–%(other)s.")
        one, other = record.games[0].score
        raise Invalid(message % {"one": one, "other": other}, code="incomplete")


def _own_seat(player: Player, pairing: Pairing, record: MatchRecord, me: str) -> int:
    """Without `me`, either player's name here will do."""
    keys = [name_key(name) for name in record.players]
    opponent = next(each for each in pairing.players if each != player)
    words = dict(zip(("one", "other"), record.players, strict=True))
    if keys[0] == keys[1]:
        raise Invalid(_("The file gives both players the same name, so nobody can tell who won."))
    if name_key(me or player.name) in keys:
        return keys.index(name_key(me or player.name))
    if not me and name_key(opponent.name) in keys:
        return 1 - keys.index(name_key(opponent.name))
    message = _("The file’s players are “%(one)s” and “%(other)s”. Say which name is yours.")
    raise Invalid(message % words, code="unknown_name")


def without_names(record: MatchRecord) -> MatchRecord:
    """What somebody is called elsewhere is not kept, as it would outlive their account here."""
    named = [name for name in record.players if name]
    warnings = tuple(each for each in record.warnings if not any(name in each for name in named))
    return replace(record, players=("", ""), event="", site="", match_id="", warnings=warnings)
