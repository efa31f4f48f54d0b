from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.services import signed_in_player
from club_records import actions
from club_records.imports import running, undoing
from club_records.imports.figures import RATINGS_DATE
from club_records.imports.plans import Order
from club_records.imports.rosters import EntryList
from club_records.models import Batch
from clubs import services as clubs
from clubs.models import Club
from clubs.sheets.table import MAX_ROWS
from common.api import validated

# A row can raise a question about each of its two names, and the sheet a few of its own.
MOST_ANSWERS = 3 * MAX_ROWS


@extend_schema_field(
    {"type": "object", "additionalProperties": {"type": "string"}, "maxProperties": MOST_ANSWERS}
)
class Answers(s.DictField):
    child = s.CharField()

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if isinstance(data, dict) and len(data) > MOST_ANSWERS:
            text = _("Ensure this field has no more than %(count)s elements.")
            raise s.ValidationError(text % {"count": MOST_ANSWERS})
        return super().to_internal_value(data)


class SheetImportSerializer(s.Serializer[Any]):
    text = s.CharField(required=False, trim_whitespace=False, help_text="CSV or pasted cells.")
    file = s.CharField(required=False, help_text="A CSV file or a workbook, in base64.")
    answers = Answers(default=dict, help_text="By each question's key.")
    ratings_date = s.DateField(
        required=False,
        allow_null=True,
        help_text="When a list's ratings stood. Without it they stand before every result.",
    )
    store = s.BooleanField(default=False, help_text="Otherwise nothing is stored.")
    skip_bad_rows = s.BooleanField(default=False)


class SheetChangeSerializer(s.Serializer[Any]):
    field = s.CharField(help_text="`email`, `starting_rating`, `experience` or `rating_date`.")
    before = s.CharField(allow_null=True)
    after = s.CharField(allow_null=True)


class SheetRatingSerializer(s.Serializer[Any]):
    name = s.CharField()
    before = s.FloatField(allow_null=True, help_text="Null for a new guest.")
    after = s.FloatField()


class SheetLineSerializer(s.Serializer[Any]):
    row = s.IntegerField()
    cells = s.ListField(child=s.CharField(allow_null=True))
    action = s.CharField()
    changes = SheetChangeSerializer(many=True, help_text="To somebody who is a member already.")


class SheetQuestionSerializer(s.Serializer[Any]):
    key = s.CharField()
    text = s.CharField()
    options = s.DictField(child=s.CharField())


class SheetHintSerializer(SheetQuestionSerializer):
    chosen = s.CharField(help_text="The option that holds, unless `answers` gives another.")


class SheetColumnSerializer(s.Serializer[Any]):
    number = s.IntegerField(help_text="Answer `column-NUMBER` with a role, or with `ignore`.")
    heading = s.CharField()
    role = s.CharField(help_text="Empty if it is ignored.")


class SheetPlanSerializer(s.Serializer[Any]):
    stored = s.BooleanField()
    batch = s.IntegerField(source="batch.pk", allow_null=True, help_text="Null for a preview.")
    columns = SheetColumnSerializer(many=True)
    ignored_columns = s.ListField(child=s.CharField(), help_text="Their headings.")
    added = s.IntegerField()
    changed = s.IntegerField(help_text="How many lines have changes.")
    lines = SheetLineSerializer(many=True)
    ratings = SheetRatingSerializer(many=True, help_text="Those that move on the club's list.")
    notes = s.ListField(child=s.CharField(), help_text="What was passed over, such as a sheet.")
    problems = s.ListField(child=s.CharField())
    questions = SheetQuestionSerializer(many=True)
    hints = SheetHintSerializer(many=True, help_text="These never stop an import.")


class Import(APIView):
    """Preview a spreadsheet, or with `store` import it. Importing it again adds nothing."""

    kind = ""

    def destination(self, director: Player, **address: str) -> tuple[Club, EntryList | None]:
        return clubs.require_directed(address["slug"], director), None

    @extend_schema(request=SheetImportSerializer, responses=SheetPlanSerializer)
    def post(self, request: Request, **address: str) -> Response:
        director = signed_in_player(request)
        club, event = self.destination(director, **address)
        body = validated(SheetImportSerializer, request.data)
        text, file = body.pop("text", ""), body.pop("file", "")
        if day := body.pop("ratings_date", None):
            body["answers"] = body["answers"] | {RATINGS_DATE: day.isoformat()}
        order = Order(running.decoded(file) if file else text, **body)
        return Response(
            SheetPlanSerializer(running.run(self.kind, director, club, order, event)).data
        )


class BatchSerializer(s.ModelSerializer[Batch]):
    director = s.CharField()
    status = s.CharField(help_text="`storing`, `stored`, `undoing` or `undone`.")

    class Meta:
        model = Batch
        fields = ["id", "kind", "status", "added", "changed", "director", "created_at"]


class Batches(generics.ListAPIView[Batch]):
    """For a director: the imports that added or changed anything, latest first."""

    serializer_class = BatchSerializer
    queryset = Batch.objects.none()

    def get_queryset(self) -> Any:
        director = signed_in_player(self.request)
        return undoing.batches_of(clubs.require_directed(self.kwargs["slug"], director))


class UndoBatch(APIView):
    @extend_schema(request=actions.UndoBatch.body(), responses=BatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take back all that an import stored."""
        director = signed_in_player(request)
        batch = undoing.find_batch(pk, director)
        undoing.undo(director, batch, **validated(actions.UndoBatch.body(), request.data))
        return Response(BatchSerializer(batch).data)
