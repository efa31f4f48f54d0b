"""Analysing a queued match, a game at a time."""

import logging
from dataclasses import asdict
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from analysis.evaluator import Evaluator, engine_installed, shared_evaluator
from analysis.models import Performance, Report, ReviewedGame
from analysis.performance import tallies
from analysis.review import SEARCH, GameReview, review_steps
from common import live
from games.formats import MatchRecord
from games.formats.packing import pack, unpack
from games.transcripts import record_of_match

from .queue import HOLD, take_next
from .summaries import summarise

logger = logging.getLogger(__name__)

MOST_FAILURES = 3
RETRY_AFTER = timedelta(minutes=1)
TELL_EVERY = 2.0


def review_next_game(match_id: str | None = None) -> bool:
    """Do one game of whichever report is next. False if there is nothing to do.

    Somebody who names the match is waiting for it, so its engine does not yield the processor.
    """
    report = take_next(match_id) if engine_installed() else None
    if report is None:
        return False
    try:
        _advance(report, shared_evaluator(background=match_id is None))
    except Exception:
        if not _current(report).exists():
            return True
        # Whatever is wrong with one match must not block the queue behind it.
        logger.exception("Could not analyse match %s.", report.pk)
        failures = report.failures + 1
        status = Report.Status.FAILED if failures >= MOST_FAILURES else Report.Status.QUEUED
        _note(report, failures=failures, status=status, held_until=timezone.now() + RETRY_AFTER)
    return True


def _current(report: Report) -> QuerySet[Report]:
    """Empty if its match has been deleted meanwhile, or replaced by a longer copy."""
    return Report.objects.filter(pk=report.pk, created_at=report.created_at)


def _note(report: Report, **fields: object) -> None:
    _current(report).filter(status=Report.Status.QUEUED).update(**fields)
    live.publish_change(f"report.{report.pk}")


def _advance(report: Report, evaluator: Evaluator) -> None:
    record, done = record_of_match(report.match), report.games.count()
    if done < len(record.games):
        total = sum(len(game.steps) for game in record.games) or 1
        before = sum(len(game.steps) for game in record.games[:done])
        early = report.match.early_reviews.filter(number=done + 1).first()
        judged = (
            unpack(GameReview, early.packed).steps
            if early and early.packed
            else review_steps(record, record.games[done], evaluator, SEARCH[: report.plies])
        )
        steps, told = [], monotonic()
        for step in judged:
            steps.append(step)
            if monotonic() - told > TELL_EVERY:
                percent, told = 100 * (before + len(steps)) // total, monotonic()
                _note(report, percent=percent, held_until=timezone.now() + HOLD)
        packed = pack(GameReview(tuple(steps)))
        with transaction.atomic():
            _current(report).select_for_update().get()
            ReviewedGame.objects.get_or_create(
                report=report, number=done + 1, defaults={"packed": packed}
            )
        _note(report, percent=100 * (before + len(steps)) // total, held_until=timezone.now())
    if done + 1 >= len(record.games):
        _finish(report, record, evaluator.process.name)


def _finish(report: Report, record: MatchRecord, engine: str) -> None:
    games = list(zip(record.games, (each.review for each in report.games.all()), strict=True))
    seats = list(report.match.seats.all())
    performances = [
        Performance(seat=seat, set_up=bool(report.match.state.rules.set_up), **asdict(tally))
        for seat, tally in zip(seats, tallies(games), strict=True)
    ]
    summary = summarise(report.match, record, [review for __, review in games])
    with transaction.atomic():
        _current(report).select_for_update().get()
        Performance.objects.bulk_create(performances, ignore_conflicts=True)
        summary.store(report)
        _note(report, status=Report.Status.DONE, percent=100, engine=engine)
