from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import player_of, signed_in_player
from analysis import services
from analysis.models import Report
from analysis.presenting import tallies_json
from analysis.queries import tallies_of
from analysis.tasks import analyse_queued_matches
from common.errors import NotFound
from common.tasks import enqueue
from games.imports.queries import find_readable


def _pair(help_text: str, kind: Any = serializers.FloatField) -> serializers.ListField:
    return serializers.ListField(child=kind(allow_null=True), help_text=help_text)


class ReportSerializer(serializers.Serializer[Any]):
    """The figures are in seat order, and are empty lists until the report is done."""

    status = serializers.ChoiceField(Report.Status.values)
    percent = serializers.IntegerField()
    engine = serializers.CharField(allow_blank=True)
    pr = _pair("Null for a player who had no decision to make")
    checker_pr = _pair("PR over plays alone")
    cube_pr = _pair("PR over cube decisions alone")
    decisions = _pair("How many decisions PR counts", serializers.IntegerField)
    errors = _pair("Decisions that lost from 0.02 to 0.08", serializers.IntegerField)  # type: ignore[assignment]
    blunders = _pair("Decisions that lost 0.08 or more", serializers.IntegerField)
    luck = _pair("In chances of winning the match, or in unlimited play in points")


def _shown(report: Report) -> dict[str, Any]:
    progress = {"status": report.status, "percent": report.percent, "engine": report.engine}
    return {**progress, **tallies_json(tallies_of(report.match))}


class MatchReport(APIView):
    @extend_schema(responses=ReportSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A finished match's PR and luck, or how far its analysis has come."""
        me = player_of(request)
        report = Report.objects.filter(match=find_readable(id, me)).first()
        if report is None:
            raise NotFound(_("This match has not been analysed."), code="no_report")
        services.require_fair_play(me)
        return Response(_shown(report))

    @extend_schema(request=None, responses={202: ReportSerializer})
    def post(self, request: Request, id: str) -> Response:
        """Ask for a finished match to be analysed."""
        me = signed_in_player(request)
        report = services.request_report(me, find_readable(id, me))
        enqueue(analyse_queued_matches)
        return Response(_shown(report), status.HTTP_202_ACCEPTED)
