"""A player's weaknesses and mistakes, and collections of positions."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import player_of, require_player, signed_in_player
from analysis import services
from analysis.api.evaluations import PositionField
from analysis.forms import MistakeFilter
from analysis.models import Collection, Mistake, SavedPosition
from analysis.services import collections as kept
from analysis.weaknesses import weaknesses
from clubs.services import require_club
from common.api import sentence, validated
from common.errors import Invalid
from games.queries import history


class WeaknessSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    pr = serializers.FloatField(source="total.pr")
    decisions = serializers.IntegerField(source="total.decisions")
    error = serializers.FloatField(source="total.error", help_text="The PR's standard error")
    trend = serializers.ChoiceField(["better", "worse", "steady"], allow_null=True)


class WeaknessesSerializer(serializers.Serializer[Any]):
    """Each list has the kinds with 50 decisions or more, worst first."""

    pr = serializers.FloatField(source="overall.total.pr", allow_null=True)
    decisions = serializers.IntegerField(source="overall.total.decisions")
    by_position = WeaknessSerializer(many=True, source="lines.by_position")
    by_decision = WeaknessSerializer(many=True, source="lines.by_decision")
    by_score = WeaknessSerializer(many=True, source="lines.by_score")


class MistakeSerializer(serializers.Serializer[Mistake]):
    id = serializers.IntegerField()
    match = serializers.CharField(source="seat.match_id")
    game = serializers.IntegerField()
    step = serializers.IntegerField()
    position = serializers.CharField(allow_blank=True, help_text="An XGID")
    kind = serializers.CharField()
    position_kind = serializers.CharField(allow_blank=True)
    score_kind = serializers.CharField(allow_blank=True)
    loss = serializers.FloatField()
    tries = serializers.IntegerField()
    solved = serializers.BooleanField()
    due_at = serializers.DateTimeField()


class ProblemAnswerSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField(
        max_length=100, help_text="A play, or `roll`, `double`, `take`, `pass` or `beaver`"
    )


class SolutionSerializer(serializers.Serializer[services.Solution]):
    right = serializers.BooleanField()
    cost = serializers.FloatField()


class CollectionSerializer(serializers.Serializer[Collection]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=80)
    owner = serializers.CharField(read_only=True)
    club = serializers.SlugField(
        source="club.slug", max_length=60, allow_null=True, required=False, help_text="Shared with"
    )


class NoteSerializer(serializers.Serializer[SavedPosition]):
    note = serializers.CharField(max_length=kept.LONGEST_NOTE, allow_blank=True, default="")


class SavedPositionSerializer(NoteSerializer):
    id = serializers.IntegerField(read_only=True)
    position = PositionField()


class Weaknesses(APIView):
    @extend_schema(responses=WeaknessesSerializer)
    def get(self, request: Request, name: str) -> Response:
        """PR by kind of position, decision and score, in the matches that the caller may see."""
        found = weaknesses(history(require_player(name), player_of(request)))
        return Response(WeaknessesSerializer(found).data)


_FILTERS = [
    OpenApiParameter(name, enum=[value for value, __ in field.choices if value])  # type: ignore[attr-defined]
    for name, field in MistakeFilter.base_fields.items()
]


@extend_schema_view(get=extend_schema(parameters=_FILTERS))
class Mistakes(generics.ListAPIView[Mistake]):
    """The caller's blunders, or with `size` their errors too."""

    queryset = Mistake.objects.none()
    serializer_class = MistakeSerializer

    def get_queryset(self) -> QuerySet[Mistake]:
        own = services.mistakes_of(signed_in_player(self.request)).select_related("seat")
        form = MistakeFilter(self.request.query_params)
        if not form.is_valid():
            raise Invalid(sentence({name: list(faults) for name, faults in form.errors.items()}))
        return form.narrow(own)


class AnswerMistake(APIView):
    @extend_schema(request=ProblemAnswerSerializer, responses=SolutionSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Practise it, which sets when it is next due."""
        me = signed_in_player(request)
        problem = services.find_problem(me, id)
        answer = validated(ProblemAnswerSerializer, request.data)["answer"]
        return Response(SolutionSerializer(services.answer_problem(me, problem, answer)).data)


def _collection(request: Request, id: int) -> Collection:
    return kept.find_collection(signed_in_player(request), id)


def _terms(request: Request, was: Collection | None = None) -> dict[str, Any]:
    """With what it `was`, any field may be left out."""
    checked = CollectionSerializer(data=request.data, partial=was is not None)
    checked.is_valid(raise_exception=True)
    terms = dict(checked.validated_data)
    if "club" in terms:
        slug = terms["club"]["slug"]
        terms["club"] = slug and require_club(slug, signed_in_player(request))
    return {"name": was.name, "club": was.club, **terms} if was else terms


class Collections(generics.ListAPIView[Collection]):
    """The caller's own, and those that are shared with their clubs."""

    queryset = Collection.objects.none()
    serializer_class = CollectionSerializer

    def get_queryset(self) -> QuerySet[Collection]:
        visible = Collection.objects.visible_to(signed_in_player(self.request))
        return visible.select_related("owner", "club")

    @extend_schema(request=CollectionSerializer, responses={201: CollectionSerializer})
    def post(self, request: Request) -> Response:
        """Make one."""
        made = kept.create_collection(signed_in_player(request), **_terms(request))
        return Response(CollectionSerializer(made).data, status.HTTP_201_CREATED)


class OneCollection(APIView):
    @extend_schema(request=CollectionSerializer, responses=CollectionSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Rename it, or change whom it is shared with."""
        found = _collection(request, id)
        kept.edit_collection(signed_in_player(request), found, **_terms(request, found))
        return Response(CollectionSerializer(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Delete it. For a director of the club that it is shared with, end the sharing."""
        kept.delete_collection(signed_in_player(request), _collection(request, id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SavedPositions(generics.ListAPIView[SavedPosition]):
    """A collection's positions."""

    queryset = SavedPosition.objects.none()
    serializer_class = SavedPositionSerializer

    def get_queryset(self) -> QuerySet[SavedPosition]:
        return _collection(self.request, self.kwargs["id"]).positions.all()

    @extend_schema(request=SavedPositionSerializer, responses={201: SavedPositionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Save a position, or give one that is there a new note."""
        into, asked = _collection(request, id), validated(SavedPositionSerializer, request.data)
        diagram = services.read_position(asked["position"])
        saved = kept.save_position(signed_in_player(request), into, diagram, asked["note"])
        return Response(SavedPositionSerializer(saved).data, status.HTTP_201_CREATED)


class OneSavedPosition(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Take it out of its collection."""
        me = signed_in_player(request)
        kept.remove_position(me, kept.find_saved_position(me, id))
        return Response(status=status.HTTP_204_NO_CONTENT)
