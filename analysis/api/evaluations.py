"""Searches and rollouts of one position."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from analysis import services
from analysis.deepening import Inquiry, Level, Line, cube_verdict, verdict_on
from analysis.evaluator import Stakes
from analysis.evaluator.rollouts import BATCH, Sample
from analysis.models import Evaluation
from analysis.presenting import Json, cube_json, score_json
from analysis.review import rounded_chances, stakes_of
from analysis.services.evaluations import MOST_TRIALS, USUAL_TRIALS
from analysis.services.positions import MOST_PLAYS
from analysis.tasks import advance_evaluations
from common.api import validated
from common.bounds import BoundedList
from common.tasks import enqueue
from games.engine.notation import write_play

LEVELS = [level.value for level in Level]


class PositionField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=2000, help_text="An XGID or a GNU ID", **options)


class NewEvaluationSerializer(serializers.Serializer[Any]):
    position = PositionField()
    level = serializers.ChoiceField(LEVELS, default=Level.STANDARD.value)
    trials = serializers.IntegerField(
        min_value=1,
        max_value=MOST_TRIALS,
        default=USUAL_TRIALS,
        help_text="Games for each play of a rollout, rounded up to a multiple of 36",
    )
    plays = BoundedList(
        child=serializers.CharField(max_length=100),
        max_length=MOST_PLAYS + 1,
        default=list,
        help_text="Plays to include besides the best",
    )


class FiguresSerializer(serializers.Serializer[Any]):
    error = serializers.FloatField(allow_null=True, help_text="A rollout's standard error")
    trials = serializers.IntegerField(help_text="Games played so far; 0 if it is searched or exact")
    exact = serializers.BooleanField()
    pending = serializers.BooleanField(help_text="Whether the figures are still the standard ones")
    chances = serializers.ListField(
        child=serializers.FloatField(),
        help_text="Win, win a gammon, win a backgammon, lose a gammon, lose a backgammon",
    )


class WorthSerializer(FiguresSerializer):
    equity = serializers.FloatField()
    match_chance = serializers.FloatField(allow_null=True)
    standard = serializers.FloatField(help_text="The equity that the standard search gives")


class EvaluatedPlaySerializer(WorthSerializer):
    play = serializers.CharField()


class EvaluatedCubeSerializer(FiguresSerializer):
    """The doubler's equities. `error` is the larger of the errors of `no_double` and `take`."""

    no_double = serializers.FloatField()
    take = serializers.FloatField()
    no_double_error = serializers.FloatField(allow_null=True)
    take_error = serializers.FloatField(allow_null=True)
    verdict = serializers.CharField()
    standard = serializers.DictField(help_text="`no_double`, `take` and `verdict` at 2-ply")

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "pass": serializers.FloatField()}


class EvaluationSerializer(serializers.Serializer[Evaluation]):
    id = serializers.IntegerField()
    position = serializers.CharField(help_text="As an XGID")
    level = serializers.ChoiceField(LEVELS)
    status = serializers.ChoiceField(Evaluation.Status.values)
    percent = serializers.IntegerField()
    engine = serializers.CharField()
    plays = EvaluatedPlaySerializer(many=True, help_text="With dice, best first")
    cube = EvaluatedCubeSerializer(allow_null=True, help_text="Without dice, if it can be turned")
    worth = WorthSerializer(allow_null=True, help_text="Without dice, the position's own")
    score = serializers.DictField(help_text="Take points and gammon values, the mover's first")

    def to_representation(self, instance: Evaluation) -> Json:
        inquiry, stakes = instance.inquiry, stakes_of(instance.diagram)
        plays = [
            {"play": write_play(line.play.moves), **_worth(inquiry, line, stakes)}
            for line in inquiry.lines
            if line.play
        ]
        unrolled = next((line for line in inquiry.lines if not line.play), None)
        return {
            "id": instance.pk,
            "position": instance.position,
            "level": inquiry.level.value,
            "status": instance.status,
            "percent": inquiry.percent,
            "engine": instance.engine,
            "plays": sorted(plays, key=lambda play: (play["pending"], -play["equity"])),
            "cube": unrolled and _cube(inquiry, unrolled, stakes),
            "worth": unrolled and _worth(inquiry, unrolled, stakes),
            "score": score_json(stakes),
        }


def _error(inquiry: Inquiry, line: Line, error: float) -> float | None:
    rolled_out = inquiry.level is Level.ROLLOUT and (line.samples or line.is_settled)
    return round(error, 4) if rolled_out else None


def _figures(inquiry: Inquiry, line: Line, found: Sample, error: float) -> Json:
    played = inquiry.level is Level.ROLLOUT and not found.exact
    return {
        "error": _error(inquiry, line, error),
        "trials": BATCH * len(line.samples) if played else 0,
        "exact": found.exact,
        "pending": bool(inquiry.batches) and not (line.samples or line.is_settled),
        "chances": rounded_chances(found.chances),
    }


def _worth(inquiry: Inquiry, line: Line, stakes: Stakes) -> Json:
    found = verdict_on(line)
    equity, error = found.best
    return {
        "equity": round(equity, 4),
        "match_chance": stakes.away and round(min(max(stakes.match_chance(equity), 0), 1), 4),
        "standard": round(verdict_on(replace(line, samples=())).best[0], 4),
        **_figures(inquiry, line, found, error),
    }


def _cube(inquiry: Inquiry, line: Line, stakes: Stakes) -> Json | None:
    found = verdict_on(line)
    if found.take is None or line.standard is None:
        return None
    return {
        **_cube_equities(found, stakes),
        "no_double_error": _error(inquiry, line, found.error),
        "take_error": _error(inquiry, line, found.take_error),
        "standard": _cube_equities(line.standard, stakes),
        **_figures(inquiry, line, found, max(found.error, found.take_error)),
    }


def _cube_equities(sample: Sample, stakes: Stakes) -> Json:
    review = cube_verdict(sample, stakes)
    verdict = cube_json(review, None)["verdict"]
    return {"no_double": review.no_double, "take": review.take, "pass": 1.0, "verdict": verdict}


@extend_schema_view(get=extend_schema(parameters=[OpenApiParameter("position")]))
class Evaluations(generics.ListAPIView[Evaluation]):
    """The caller's own, newest first; with `position`, only those of one position."""

    queryset = Evaluation.objects.none()
    serializer_class = EvaluationSerializer

    def get_queryset(self) -> QuerySet[Evaluation]:
        own = services.evaluations_of(signed_in_player(self.request))
        position = self.request.query_params.get("position")
        return own.filter(position=services.read_position(position).xgid) if position else own

    @extend_schema(request=NewEvaluationSerializer, responses={201: EvaluationSerializer})
    def post(self, request: Request) -> Response:
        """Search a position or roll it out. The standard level is done when this answers."""
        me, asked = signed_in_player(request), validated(NewEvaluationSerializer, request.data)
        diagram, level = services.read_position(asked["position"]), Level(asked["level"])
        made = services.request_evaluation(me, diagram, level, asked["trials"], asked["plays"])
        enqueue(advance_evaluations)
        return Response(EvaluationSerializer(made).data, status.HTTP_201_CREATED)


class OneEvaluation(APIView):
    @extend_schema(responses=EvaluationSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Its figures so far."""
        found = services.find_evaluation(signed_in_player(request), id)
        return Response(EvaluationSerializer(found).data)


class CancelEvaluation(APIView):
    @extend_schema(request=None, responses=EvaluationSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Stop it, and keep its figures so far."""
        cancelled = services.cancel_evaluation(signed_in_player(request), id)
        return Response(EvaluationSerializer(cancelled).data)
