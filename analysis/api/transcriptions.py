"""Typing a match in. The page for it uses these routes too."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from analysis.models import Transcription
from analysis.presenting import Json, diagram_json, result_text, step_text
from analysis.review import diagram_at
from analysis.services import transcriptions as drafts
from common.api import validated
from games.engine import STANDARD, VARIANTS, play_graph
from games.engine.notation import write_play
from games.engine.state import MAX_LENGTH
from games.formats import Act, transcribing


class NewTranscriptionSerializer(serializers.Serializer[Any]):
    first = serializers.CharField(max_length=80, help_text="A player's name")
    second = serializers.CharField(max_length=80)
    length = serializers.IntegerField(min_value=0, max_value=MAX_LENGTH)
    played_on = serializers.DateField(required=False)
    event = serializers.CharField(max_length=200, required=False)
    variant = serializers.ChoiceField(list(VARIANTS), default=STANDARD.key)
    jacoby = serializers.BooleanField(default=False)


class UndoSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, required=False, help_text="Refuse if the draft's differs"
    )


class TranscribedEntrySerializer(UndoSerializer):
    text = serializers.CharField(max_length=100, help_text="Such as `31 8/5 6/5`, `double` or `r2`")


class RollSerializer(serializers.Serializer[Any]):
    dice = serializers.RegexField(r"^[1-6]{2}$", max_length=2)


class OfferedPlaysSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    plays = serializers.ListField(child=serializers.DictField(), help_text="`text` and `moves`")
    graph = serializers.DictField()


class FinishedTranscriptionSerializer(serializers.Serializer[Any]):
    match = serializers.CharField()


class TranscriptionSerializer(serializers.Serializer[Transcription]):
    id = serializers.IntegerField()
    version = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField())
    score = serializers.ListField(child=serializers.IntegerField())
    over = serializers.BooleanField()
    on_turn = serializers.IntegerField(allow_null=True, help_text="Null before an opening roll")
    cube_actions = serializers.ListField(child=serializers.CharField())
    position = serializers.DictField()
    games = serializers.ListField(child=serializers.DictField())

    def to_representation(self, instance: Transcription) -> Json:
        record = instance.record
        over, acts = transcribing.is_over(record), transcribing.cube_acts(record)
        shown = transcribing.undone(record) if over else record
        game, step = transcribing.current_game(shown), transcribing.coming_step(shown)
        answering = Act.TAKE in transcribing.cube_acts(shown)
        diagram = diagram_at(record, game, replace(step, act=Act.TAKE) if answering else step)
        return {
            "id": instance.pk,
            "version": instance.version,
            "players": record.players,
            "score": record.score,
            "over": over,
            "on_turn": step.seat if game.steps and not over else None,
            "cube_actions": [] if over else acts,
            "position": diagram_json(diagram),
            "games": [
                {
                    "result": "" if each.winner is None else result_text(record, each),
                    "steps": [
                        {"seat": step.seat, "dice": step.dice, "text": step_text(step)}
                        for step in each.steps
                    ],
                }
                for each in record.games
            ],
        }


def _draft(request: Request, id: int) -> Transcription:
    return drafts.find_transcription(signed_in_player(request), id)


class Transcriptions(generics.ListAPIView[Transcription]):
    """The caller's drafts."""

    queryset = Transcription.objects.none()
    serializer_class = TranscriptionSerializer

    def get_queryset(self) -> QuerySet[Transcription]:
        return signed_in_player(self.request).transcriptions.all()

    @extend_schema(request=NewTranscriptionSerializer, responses={201: TranscriptionSerializer})
    def post(self, request: Request) -> Response:
        """Start a draft."""
        me, terms = signed_in_player(request), validated(NewTranscriptionSerializer, request.data)
        draft = drafts.start_transcription(me, **terms)
        return Response(TranscriptionSerializer(draft).data, status.HTTP_201_CREATED)


class OneTranscription(APIView):
    @extend_schema(responses=TranscriptionSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A draft as it stands."""
        return Response(TranscriptionSerializer(_draft(request, id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Throw it away."""
        drafts.delete_transcription(_draft(request, id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OfferedPlays(APIView):
    @extend_schema(parameters=[RollSerializer], responses=OfferedPlaysSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The legal plays of the next roll, likeliest first."""
        draft = _draft(request, id)
        first, second = map(int, validated(RollSerializer, request.query_params)["dice"])
        seat, plays = drafts.offered_plays(draft, (first, second))
        step = transcribing.coming_step(draft.record, (first, second))
        listed = [{"text": write_play(play.moves), "moves": play.moves} for play in plays]
        graph = {"nodes": play_graph(step.position, (first, second))}
        return Response({"seat": seat, "plays": listed, "graph": graph})


class Entries(APIView):
    @extend_schema(request=TranscribedEntrySerializer, responses=TranscriptionSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Add a roll with its play, a cube action or a resignation."""
        draft = _draft(request, id)
        draft = drafts.add_entry(draft, **validated(TranscribedEntrySerializer, request.data))
        return Response(TranscriptionSerializer(draft).data)


class Undo(APIView):
    @extend_schema(request=UndoSerializer, responses=TranscriptionSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take the last entry back."""
        draft = drafts.undo_entry(_draft(request, id), **validated(UndoSerializer, request.data))
        return Response(TranscriptionSerializer(draft).data)


class Finish(APIView):
    @extend_schema(request=None, responses=FinishedTranscriptionSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Turn the draft into an imported match."""
        return Response({"match": drafts.finish_transcription(_draft(request, id)).pk})
