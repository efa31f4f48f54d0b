"""An imported match for somebody to study, in which a weak bot played their side."""

from dataclasses import replace
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis import services as analysis
from analysis.evaluator import shared_evaluator
from analysis.review import BLUNDER, SEARCH, review_plays, stakes_at
from bots.levels import LEVELS
from games.formats import MatchRecord, read_match, write_mat
from games.formats.reader_process import ParsedMatch
from games.imports import services as imports
from games.imports.models import UploadedFile
from games.models import Match

from . import playing
from .models import Demo


def give(demo: Demo, owner: Player) -> None:
    event = _("Demo: a bot played your side")
    played = (playing.play_offline([LEVELS[0], LEVELS[3]], 1) for __ in count())
    record = next(filter(_has_a_blunder, played))
    record = replace(record, players=(owner.name, _("Holly (demo bot)")), event=event)
    reading = ParsedMatch.of(read_match(write_mat(record).encode()))
    with transaction.atomic():
        status, remarks, match = imports.store(owner, reading)
        upload = owner.uploads.create()
        UploadedFile.objects.create(
            upload=upload, name="demo.mat", status=status, remarks=remarks, match=match
        )
        demo.uploads.add(upload)
        if match:
            # This is what keeps a match in which a program had a hand out of PR statistics.
            Match.objects.filter(pk=match.pk).update(tutored=True)
            match.refresh_from_db()
            analysis.queue_report(match, playing.PLIES)


def _has_a_blunder(record: MatchRecord) -> bool:
    """Even the weakest bot gets through some games without one, leaving nothing to practise."""
    evaluator, search = shared_evaluator(), SEARCH[: playing.PLIES]
    for game in record.games:
        for step in game.steps:
            if step.seat == 0 and step.dice and step.moves:
                stakes = stakes_at(record, game, step)
                ranked = evaluator.plays(step.position, step.dice, stakes, search, step.result)
                if review_plays(ranked, step.result).loss >= BLUNDER:
                    return True
    return False
