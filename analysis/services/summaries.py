"""What is kept of a finished report besides its games: mistakes, and sums that can be searched."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from django.db import transaction

from analysis.hard_decisions import Decision, decisions_in
from analysis.honesty import Sums
from analysis.kinds import kind_of_position, kind_of_score
from analysis.models import Breakdown, Conduct, DecisionKind, Mistake, Report
from analysis.review import ERROR, GameReview, diagram_at, stakes_at
from games.engine.actions import Via
from games.formats import Act, MatchRecord
from games.models import Match, Seat
from games.transcripts import actions_by_way, record_of_match, thinking_times


class Judged(NamedTuple):
    """`game` and `step` count from 0, and `kinds` are those of decision, position and score."""

    seat: int
    game: int
    step: int
    kinds: dict[str, str]
    decision: Decision


@dataclass(frozen=True)
class Summary:
    mistakes: list[Mistake]
    breakdowns: list[Breakdown]
    conduct: list[Conduct]

    def store(self, report: Report) -> None:
        """In a transaction that holds the report. A mistake that is known keeps its practice."""
        Mistake.objects.bulk_create(
            self.mistakes,
            200,
            update_conflicts=True,
            unique_fields=["seat", "game", "step", "kind"],
            update_fields=["position", "position_kind", "score_kind"],
        )
        Breakdown.objects.filter(seat__match=report.pk).delete()
        Breakdown.objects.bulk_create(self.breakdowns, 200)
        Conduct.objects.bulk_create(self.conduct, ignore_conflicts=True)
        Report.objects.filter(pk=report.pk).update(summarised=True)


def summarise(match: Match, record: MatchRecord, reviews: list[GameReview]) -> Summary:
    seats, judged = list(match.seats.all()), list(_judged(record, reviews))
    conduct = list(_conduct(match, seats, judged)) if match.source == Match.Source.ONLINE else []
    mistakes = [_mistake(record, seats, each) for each in judged if each.decision.loss >= ERROR]
    return Summary(mistakes, _breakdowns(seats, judged), conduct)


def summarise_old_report() -> bool:
    """Do one that an earlier release made. False if there is none."""
    due = Report.objects.filter(status=Report.Status.DONE, summarised=False)
    if (report := due.first()) is None:
        return False
    reviews = [each.review for each in report.games.all()]
    summary = summarise(report.match, record_of_match(report.match), reviews)
    with transaction.atomic():
        if due.select_for_update().filter(pk=report.pk, created_at=report.created_at):
            summary.store(report)
    return True


def _judged(record: MatchRecord, reviews: list[GameReview]) -> Iterator[Judged]:
    for number, (game, review) in enumerate(zip(record.games, reviews, strict=False)):
        for index, (step, verdict) in enumerate(zip(game.steps, review.steps, strict=False)):
            doubler = step.act is Act.DOUBLE or step.dice
            cube_kind = DecisionKind.DOUBLE if doubler else DecisionKind.REPLY
            for decision in decisions_in(verdict):
                kinds: dict[str, str] = {
                    "kind": cube_kind if decision.cube else DecisionKind.PLAY,
                    "position_kind": kind_of_position(step.position),
                    "score_kind": kind_of_score(stakes_at(record, game, step)),
                }
                yield Judged(step.seat, number, index, kinds, decision)


def _mistake(record: MatchRecord, seats: list[Seat], judged: Judged) -> Mistake:
    game = record.games[judged.game]
    diagram = diagram_at(record, game, game.steps[judged.step], rolled=not judged.decision.cube)
    return Mistake(
        seat=seats[judged.seat],
        game=judged.game + 1,
        step=judged.step + 1,
        position=diagram.xgid,
        loss=judged.decision.loss,
        **judged.kinds,
    )


def _breakdowns(seats: list[Seat], judged: list[Judged]) -> list[Breakdown]:
    rows: dict[object, Breakdown] = {}
    for seat, __, __, kinds, decision in judged:
        row = rows.setdefault((seat, *kinds.values()), Breakdown(seat=seats[seat], **kinds))
        row.decisions += 1
        row.loss += decision.loss
        row.squared_loss += decision.loss**2
    return list(rows.values())


def _conduct(match: Match, seats: list[Seat], judged: list[Judged]) -> Iterator[Conduct]:
    times, ways = thinking_times(match), actions_by_way(match)
    for seat in seats:
        own = [each for each in judged if each.seat == seat.index]
        plays = [each for each in own if not each.decision.cube and (each.game, each.step) in times]
        hard, easy = (
            [times[each.game, each.step] for each in plays if each.decision.is_hard is wanted]
            for wanted in (True, False)
        )
        yield Conduct(
            seat=seat,
            **Sums.of([each.decision for each in own])._asdict(),
            hard_plays=len(hard),
            hard_seconds=median(hard) if hard else None,
            easy_plays=len(easy),
            easy_seconds=median(easy) if easy else None,
            by_page=ways[seat.index, Via.PAGE],
            by_token=ways[seat.index, Via.TOKEN],
        )
