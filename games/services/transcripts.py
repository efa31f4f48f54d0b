"""Giving a match the moves that somebody wrote down."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import Conflict, Invalid
from games.engine import VARIANTS, GameResult, How, Level
from games.engine.codec import encode
from games.formats import MatchRecord
from games.formats.reader_process import ParsedMatch
from games.models import Game, Match, Transcript
from games.signals import transcript_replaced
from games.terms import describe_length

from .loading import lock


@transaction.atomic
def attach_transcript(match: Match, parsed: ParsedMatch) -> None:
    """Store the moves and their scoresheet, in place of any earlier ones. The result stays.

    The record's seats must be the match's.
    """
    record, match = parsed.outline, lock(match.pk)
    if match.source == Match.Source.ONLINE:
        raise Conflict(_("This match is played here, so the site records its moves itself."))
    if (record.length, record.variant) != (match.length, match.variant):
        terms = {
            "length": describe_length(match.length).lower(),
            "variant": _(VARIANTS[match.variant].label),
        }
        raise Invalid(_("These moves are not of this match (%(variant)s, %(length)s).") % terms)
    __, first = Transcript.objects.update_or_create(match=match, defaults={"packed": parsed.packed})
    Match.objects.filter(pk=match.pk).update(review_due=True)
    if not first:
        match.games.all().delete()
        transcript_replaced.send(Match, match=match)
    Game.objects.bulk_create(Game(match=match, **encode(line)) for line in _scoresheet(record))


@transaction.atomic
def detach_transcript(match: Match) -> None:
    """Forget the moves that were attached, with their scoresheet. The result stays."""
    if Transcript.objects.filter(match=lock(match.pk)).delete()[0]:
        match.games.all().delete()
        transcript_replaced.send(Match, match=match)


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
