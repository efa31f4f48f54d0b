from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from activity.models import Fact
from common.api import written
from common.bounds import BoundedList
from common.rendering import in_lots
from tournaments import names
from tournaments.draws import Option, all_options
from tournaments.draws.calling import Hold
from tournaments.fields import team_fields
from tournaments.models import Entry, Tournament
from tournaments.presenting import Card, Draw, layouts
from tournaments.presenting.log import LogLine
from tournaments.settings import COLUMNS
from tournaments.terms import BEST_OF
from tournaments.timetable import MOST_ROUND_DATES

from .clocks import ClockField


def _names(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(allow_null=True), **options)


def _numbers() -> s.ListField:
    return s.ListField(child=s.IntegerField(), allow_null=True)


class RoundRuleSerializer(s.Serializer[Any]):
    """An exception to the usual length and clock, or a series, for a flight or a round or both."""

    flight = s.ChoiceField(list(names.FLIGHTS), required=False)
    round = s.IntegerField(
        min_value=-16,
        max_value=512,
        required=False,
        help_text="-1 is the final, -2 the one before.",
    )
    length = s.IntegerField(min_value=1, max_value=25, required=False)
    clock = ClockField(required=False)
    best_of = s.ChoiceField(BEST_OF, required=False)

    def validate_round(self, number: int) -> int:
        if number == 0:
            raise s.ValidationError("Rounds count from 1. Leave it out for every round.")
        return number


class CountField(s.IntegerField):
    """Takes true for 1, and false for 0."""

    def to_internal_value(self, data: Any) -> int:
        return super().to_internal_value(int(data) if isinstance(data, bool) else data)


def _option_field(option: Option) -> Any:
    if option.bounds is None:
        return s.BooleanField(label=option.label, required=False)
    least, most = option.bounds
    may_be_null = option.default is None
    return (CountField if least == 0 else s.IntegerField)(
        label=option.label, min_value=least, max_value=most, required=False, allow_null=may_be_null
    )


class TournamentSettingsSerializer(s.ModelSerializer[Tournament]):
    clock = ClockField(required=False)
    round_dates = BoundedList(
        child=s.DateField(),
        max_length=MOST_ROUND_DATES,
        required=False,
        help_text="The last day of each round, in the event's time zone.",
    )
    round_rules = BoundedList(child=RoundRuleSerializer(), max_length=40, required=False)
    tie_breaks = BoundedList(
        child=s.ChoiceField(list(names.TIE_BREAKS)),
        max_length=len(names.TIE_BREAKS),
        required=False,
    )

    class Meta:
        model = Tournament
        fields = list(COLUMNS)

    def validate_round_dates(self, days: list[date]) -> list[str]:
        return [day.isoformat() for day in days]

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {n: _option_field(o) for n, o in all_options().items()}

    def to_representation(self, tournament: Any) -> Any:
        return super().to_representation(tournament) | tournament.chosen_options


class NewTournamentSerializer(TournamentSettingsSerializer):
    club = s.SlugField(max_length=60)
    open = s.IntegerField(
        min_value=1, max_value=2**53, required=False, help_text="The open that it is part of."
    )

    class Meta(TournamentSettingsSerializer.Meta):
        fields = ["club", "open", *COLUMNS]


class TournamentSummarySerializer(s.ModelSerializer[Tournament]):
    club = s.CharField(source="club.slug")

    class Meta:
        model = Tournament
        fields = ["id", "club", "name", "format", "mode", "status", "starts_at"]


class NewEntrySerializer(s.Serializer[Any]):
    player = s.CharField(max_length=80, required=False, help_text="A person or a bot.")
    guest = s.CharField(max_length=80, required=False, help_text="Somebody with no account.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | team_fields()


class PersonSerializer(s.ModelSerializer[Entry]):
    player = s.CharField(source="player.name")
    guest = s.BooleanField(source="player.is_guest")

    class Meta:
        model = Entry
        fields = ["id", "player", "guest", "status", "captain", "version"]


class EntrySerializer(PersonSerializer):
    """An individual or a team, whose name is then `player`."""

    people = s.SerializerMethodField(help_text="A team's, in their listed order.")

    class Meta:
        model = Entry
        fields = ["id", "player", "guest", "status", "checked_in", "people", "version"]

    @extend_schema_field(PersonSerializer(many=True))
    def get_people(self, entry: Entry) -> Any:
        people: Any = entry.roster if entry.player.is_team else None
        return [written(PersonSerializer, each) for each in people or ()]


class ResultReportSerializer(s.Serializer[Any]):
    by = s.CharField(source="reporter")
    winner = s.CharField(source="reported_winner")
    score = s.ListField(source="row.reported_score", child=s.IntegerField(), allow_null=True)
    disputed = s.BooleanField(source="row.disputed")


class BoardSerializer(s.Serializer[Card]):
    id = s.IntegerField()
    flight = s.ChoiceField(list(names.FLIGHTS))
    round = s.IntegerField()
    group = s.IntegerField(help_text="From 1; 0 outside the groups.")
    board = s.IntegerField(source="fixture.board", help_text="From 1; 0 if it is not a board.")
    players = s.SerializerMethodField()
    winner = s.CharField(allow_null=True)
    match = s.CharField(source="match_id", allow_null=True)
    matches = _names(source="match_ids")
    status = s.ChoiceField(["pending", "ready", "playing", "finished", "bye", "void"])
    score = _numbers()
    length = s.IntegerField(source="terms.length")
    best_of = s.IntegerField(source="terms.best_of")
    walkover = s.BooleanField(source="is_walkover")
    over_the_board = s.BooleanField(source="is_over_the_board")
    put_off = s.BooleanField(source="row.put_off")
    table = s.IntegerField(allow_null=True, help_text="While it is being played there.")
    hold = s.ChoiceField(
        [each.value for each in Hold], allow_null=True, help_text="Why it has not been called."
    )
    waits_for = _names(help_text="Those of its players who are wanted in another match.")
    late = s.BooleanField(source="is_late")
    deadline = s.DateTimeField(
        allow_null=True, help_text="As planned, until both players are known."
    )
    scheduled_at = s.DateTimeField(allow_null=True, help_text="The time that the players agreed.")
    overdue = s.BooleanField(source="is_overdue", help_text="It waits for a director's ruling.")
    has_file = s.BooleanField(source="row.reported_file", help_text="The report has the moves.")
    report = s.SerializerMethodField()
    counts = s.BooleanField(
        source="fixture.counts",
        help_text="False if struck from the table, and for a bye until its round is over.",
    )
    version = s.CharField(help_text="Send it with a result or a ruling, to act on what you read.")

    @extend_schema_field(_names())
    def get_players(self, card: Card) -> list[str | None]:
        return [str(side.entry) if side.entry else None for side in card.sides]

    @extend_schema_field(ResultReportSerializer(allow_null=True))
    def get_report(self, card: Card) -> Any:
        return written(ResultReportSerializer, card) if card.reporter else None


class PairingSerializer(BoardSerializer):
    """Between teams, `score` counts boards, and a finished pairing with no winner is a draw."""

    boards = BoardSerializer(many=True, help_text="One more than `team_size` with a play-off.")


class TermSerializer(s.Serializer[Any]):
    opponent = s.CharField(allow_null=True, help_text="Null for a bye.")
    value = s.FloatField()


class FigureSerializer(s.Serializer[Any]):
    name = s.CharField(source="tie_break")
    value = s.FloatField(allow_null=True)
    terms = TermSerializer(many=True)


class StandingSerializer(s.Serializer[layouts.Row]):
    place = s.IntegerField(allow_null=True, help_text="Null while they are still in a bracket.")
    player = s.CharField(source="entry")
    status = s.ChoiceField(Entry.Status.values, source="entry.status")
    wins = s.IntegerField(source="standing.wins")
    losses = s.IntegerField(source="standing.losses")
    draws = s.IntegerField(source="standing.draws")
    points = s.IntegerField(
        source="standing.score", help_text="Wins or UBC points. A team gets 2 a win and 1 a draw."
    )
    byes = s.IntegerField(source="standing.byes")
    tie_breaks = FigureSerializer(source="figures", many=True)


class IndividualSerializer(s.Serializer[Any]):
    place = s.IntegerField()
    player = s.CharField()
    team = s.CharField()
    wins = s.IntegerField()
    losses = s.IntegerField()


class ProgressSerializer(s.Serializer[Draw]):
    entries = EntrySerializer(source="entrants", many=True)
    individuals = s.SerializerMethodField(help_text="Those who have played a board for a team.")
    pairings = s.SerializerMethodField()
    standings = s.SerializerMethodField()
    groups = s.SerializerMethodField()
    expected_finish = s.DateTimeField(allow_null=True)

    @extend_schema_field(PairingSerializer(many=True))
    def get_pairings(self, draw: Draw) -> Any:
        fixtures = [] if draw.is_preview else draw.fixtures.all
        return in_lots(written(PairingSerializer, Card(draw, each)) for each in fixtures)

    @extend_schema_field(IndividualSerializer(many=True))
    def get_individuals(self, draw: Draw) -> Any:
        return [
            {"place": row.place, "player": str(row.entry), "team": str(team)}
            | {"wins": row.standing.wins, "losses": row.standing.losses}
            for row, team in layouts.individual_rows(draw)
        ]

    @extend_schema_field(StandingSerializer(many=True))
    def get_standings(self, draw: Draw) -> Any:
        return _rows(layouts.overall(draw))

    @extend_schema_field(s.ListField(child=StandingSerializer(many=True)))
    def get_groups(self, draw: Draw) -> Any:
        return [] if draw.is_preview else [_rows(table) for table in layouts.group_tables(draw)]


def _rows(table: layouts.Table | None) -> Any:
    return in_lots(written(StandingSerializer, row) for row in table.rows) if table else []


class TournamentStateSerializer(TournamentSettingsSerializer):
    club = s.CharField(source="club.slug")
    open = s.IntegerField(source="part_of_id", allow_null=True)
    re_entry_cut_off = s.DateTimeField(allow_null=True)
    takes_re_entries = s.BooleanField()

    class Meta(TournamentSettingsSerializer.Meta):
        fields = [
            *("id", "club", "open", "status", "paused", "round_due", "draw_seed"),
            *("re_entry_cut_off", "takes_re_entries", *COLUMNS),
        ]


class TournamentSerializer(TournamentStateSerializer, ProgressSerializer):
    """The settings of a tournament, and how far it has got."""

    class Meta(TournamentStateSerializer.Meta):
        fields = [*TournamentStateSerializer.Meta.fields, *ProgressSerializer().fields]

    def to_representation(self, tournament: Any) -> Any:
        state = written(TournamentStateSerializer, tournament)
        return state | written(ProgressSerializer, Draw(tournament))


class LogLineSerializer(s.Serializer[Fact]):
    at = s.DateTimeField()
    kind = s.CharField()
    author = s.CharField(allow_null=True)
    text = s.CharField()
    reason = s.CharField(allow_blank=True)
    announcement = s.BooleanField()

    def to_representation(self, fact: Any) -> Any:
        line: Any = LogLine.of(fact)
        return super().to_representation(line)
