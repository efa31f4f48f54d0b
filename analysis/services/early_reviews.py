"""Analysing the finished games of a match in play, so that its report is ready when it ends."""

import logging

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from analysis.evaluator import engine_installed, shared_evaluator
from analysis.models import EarlyReview, Report
from analysis.review import GameReview, review_steps
from common.prepared import prepared
from games.formats.packing import pack
from games.models import Game, Match, Seat
from games.transcripts import record_of_match

logger = logging.getLogger(__name__)


def review_game_early() -> bool:
    """Do one finished game of a match between people. False if there is none to do."""
    game = next(iter(_next_game()), None) if engine_installed() else None
    if game is None:
        return False
    try:
        record = record_of_match(game.match)
        steps = review_steps(
            record, record.games[game.number - 1], shared_evaluator(background=True)
        )
        packed = pack(GameReview(tuple(steps)))
    except Exception:
        logger.exception("Could not analyse %s.", game)
        packed = b""
    EarlyReview.objects.get_or_create(
        match=game.match, number=game.number, defaults={"packed": packed}
    )
    return True


@prepared
def _next_game() -> QuerySet[Game]:
    seats = Seat.objects.filter(match=OuterRef("pk"))
    with_bot = Exists(seats.filter(player__kind=Player.Kind.BOT))
    # Where both accounts are programs', nobody is waiting for the report.
    awaited = Exists(seats.filter(player__automated=False))
    playing = Match.objects.filter(~with_bot, awaited, status=Match.Status.PLAYING)
    done = EarlyReview.objects.filter(match=OuterRef("match"), number=OuterRef("number"))
    due = Game.objects.filter(~Exists(done), match__in=playing.values("pk"))
    return due.select_related("match").order_by("number")[:1]


def drop_spent_reviews() -> None:
    """Those of matches that were called off, or that have their report."""
    over = Q(status=Match.Status.CANCELLED) | Q(report__status=Report.Status.DONE)
    spent = EarlyReview.objects.filter(Exists(Match.objects.filter(over, pk=OuterRef("match"))))
    if spent.exists():
        spent.delete()
