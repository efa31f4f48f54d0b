"""Drafts of matches that are being typed in."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from analysis.evaluator import GLANCE, engine_installed
from analysis.models import Transcription
from analysis.review import stakes_at
from common.errors import Conflict, Invalid, NotFound, Refusal
from common.translating import translated
from games.engine import STANDARD, Play, Roll, RuleError, legal_plays
from games.formats import MatchRecord, transcribing
from games.formats.packing import pack
from games.formats.reader_process import ParsedMatch
from games.imports.services import store
from games.models import Match
from games.terms import refusal_for

from .engine_access import engine_for
from .queue import queue_report

MOST_DRAFTS = 20


def start_transcription(
    owner: Player,
    first: str,
    second: str,
    length: int,
    played_on: date | None = None,
    event: str = "",
    variant: str = "",
    jacoby: bool = False,
) -> Transcription:
    if owner.transcriptions.count() >= MOST_DRAFTS:
        raise Invalid(_("You have %(most)s drafts. Finish or delete one.") % {"most": MOST_DRAFTS})
    if name_key(first) == name_key(second):
        raise Invalid(_("The two players need different names."))
    if played_on and not 1900 <= played_on.year <= timezone.now().year + 1:
        raise Invalid(_("That cannot be the date of the match."))
    record = MatchRecord(
        (first, second),
        length,
        (),
        jacoby=jacoby and not length,
        event=event,
        date=str(played_on or ""),
        variant=variant or STANDARD.key,
    )
    return owner.transcriptions.create(packed=pack(record))


def find_transcription(owner: Player, draft_id: int) -> Transcription:
    if draft := owner.transcriptions.filter(pk=draft_id).first():
        return draft
    raise NotFound(_("That is not one of your drafts."))


def offered_plays(draft: Transcription, dice: Roll) -> tuple[int, list[Play]]:
    """Whose roll it is, and its legal plays: likeliest first, unless the engine is closed."""
    record = draft.record
    try:
        step = transcribing.coming_step(record, dice)
    except RuleError as error:
        raise refusal_for(error) from error
    with suppress(Refusal), engine_for(draft.owner) as engine:
        stakes = stakes_at(record, transcribing.current_game(record), step)
        return step.seat, [each.play for each in engine.plays(step.position, dice, stakes, GLANCE)]
    return step.seat, legal_plays(step.position, dice)


def add_entry(draft: Transcription, text: str, version: int | None = None) -> Transcription:
    return _change(draft, partial(transcribing.entered, text=text), version)


def undo_entry(draft: Transcription, version: int | None = None) -> Transcription:
    return _change(draft, transcribing.undone, version)


def _change(
    draft: Transcription, change: Callable[[MatchRecord], MatchRecord], version: int | None
) -> Transcription:
    stale = Conflict(_("The draft has changed since you saw it. Reload the page."), code="stale")
    if version not in (None, draft.version):
        raise stale
    try:
        packed = pack(change(draft.record))
    except RuleError as error:
        raise refusal_for(error) from error
    unchanged = Transcription.objects.filter(pk=draft.pk, version=draft.version)
    if not unchanged.update(packed=packed, version=F("version") + 1, updated_at=timezone.now()):
        raise stale
    return find_transcription(draft.owner, draft.pk)


def finish_transcription(draft: Transcription) -> Match:
    """Keep it among its owner's imports, where it is analysed like any other."""
    if not draft.record.games:
        raise Invalid(_("There are no moves yet."))
    outcome = store(draft.owner, ParsedMatch.of(draft.record))
    if outcome.match is None:
        raise Invalid(" ".join(map(translated, outcome.remarks)))
    if engine_installed():
        queue_report(Match.objects.get(pk=outcome.match.pk), owner=draft.owner)
    delete_transcription(draft)
    return outcome.match


def delete_transcription(draft: Transcription) -> None:
    draft.delete()
