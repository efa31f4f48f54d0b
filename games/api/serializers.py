from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as fields
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from games.engine import STANDARD, VARIANTS, Ending, How, Kind, Level, RuleError, Rules, TimeControl
from games.engine.actions import PLAYERS_KINDS
from games.engine.state import MAX_LENGTH
from games.models import Match
from games.terms import LONGEST_DELAY, LONGEST_RESERVE, refusal_for

_LEVELS = [level.value for level in Level]


def _pair(child: Any, **options: Any) -> fields.ListField:
    return fields.ListField(child=child, min_length=2, max_length=2, **options)


class TimeControlSerializer(Serializer[Any]):
    reserve = fields.FloatField(
        min_value=0, max_value=LONGEST_RESERVE, help_text="Seconds for the whole match"
    )
    delay = fields.FloatField(
        min_value=0, max_value=LONGEST_DELAY, help_text="Free seconds for each decision"
    )

    def validate(self, attrs: dict[str, float]) -> dict[str, float]:
        if not attrs["reserve"] + attrs["delay"] >= 1:
            raise fields.ValidationError(_("A clock needs at least a second on it."))
        return attrs


class TermsSerializer(Serializer[Any]):
    length = fields.IntegerField(min_value=0, max_value=MAX_LENGTH, help_text="0 is unlimited")
    variant = fields.ChoiceField(list(VARIANTS), default=STANDARD.key)
    rated = fields.BooleanField(default=False)
    clock = TimeControlSerializer(allow_null=True, default=None)
    cube = fields.BooleanField(default=True)
    jacoby = fields.BooleanField(default=False)
    beavers = fields.BooleanField(default=False)
    private = fields.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        clock = attrs.pop("clock")
        names = ("length", "variant", "cube", "jacoby", "beavers")
        chosen = {name: attrs.pop(name) for name in names}
        try:
            return {**attrs, "rules": Rules(**chosen, clock=clock and TimeControl(**clock))}
        except RuleError as error:
            raise refusal_for(error) from error


class ChallengeSerializer(TermsSerializer):
    opponent = fields.CharField(max_length=80, help_text="The name of a player or a bot")
    club = fields.SlugField(
        max_length=60, required=False, allow_null=True, help_text="Count it on this club's list too"
    )
    tutored = fields.BooleanField(default=False, help_text="Only if unrated, against a site's bot")


class NewOpenChallengeSerializer(TermsSerializer):
    listed = fields.BooleanField(default=True, help_text="Shown in the lobby, or by link only")


class OpenChallengeSerializer(Serializer[Any]):
    id = fields.CharField()
    challenger = fields.CharField()
    length = fields.IntegerField(source="rules.length")
    variant = fields.ChoiceField(list(VARIANTS), source="rules.variant")
    clock = TimeControlSerializer(source="rules.clock", allow_null=True)
    cube = fields.BooleanField(source="rules.cube")
    jacoby = fields.BooleanField(source="rules.jacoby")
    beavers = fields.BooleanField(source="rules.beavers")
    rated = fields.BooleanField()
    private = fields.BooleanField()
    match = fields.CharField(source="match_id", allow_null=True)


class ActionSerializer(Serializer[Any]):
    action = fields.ChoiceField([kind.value for kind in PLAYERS_KINDS])
    decision = fields.IntegerField(
        min_value=0, max_value=2**31 - 1, required=False, allow_null=True
    )
    play = fields.CharField(required=False, allow_blank=True, max_length=200)
    level = fields.ChoiceField(_LEVELS, required=False)
    seed = fields.CharField(required=False, allow_blank=True, allow_null=True, max_length=128)


# Made once: a serializer spends longer copying its fields than checking a move with them.
_ACTION = ActionSerializer()
_FIELDS = dict(_ACTION.fields)


def read_action(body: Any) -> dict[str, Any]:
    """The arguments of `services.act`, from the body of a request or of a socket's message."""
    data = _checked(body)
    if "level" in data:
        data["level"] = Level(data["level"])
    return {**data, "action": Kind(data["action"])}


def _checked(body: Any) -> dict[str, Any]:
    # Checking only the fields that were sent is much quicker. The serializer words any refusal.
    if type(body) is dict and "action" in body:
        with suppress(ValidationError, TypeError):  # A list or an object cannot be remembered.
            return {name: _checked_field(name, body[name]) for name in body.keys() & _FIELDS.keys()}
    return dict(_ACTION.run_validation(body))


@lru_cache(maxsize=4096, typed=True)
def _checked_field(name: str, value: Any) -> Any:
    """All matches send the same few actions, decision numbers and plays."""
    return _FIELDS[name].run_validation(value)


class GameSerializer(Serializer[Any]):
    number = fields.IntegerField()
    winner = fields.IntegerField(help_text="A seat: 0 or 1")
    how = fields.ChoiceField([how.value for how in How])
    level = fields.ChoiceField(_LEVELS)
    cube = fields.IntegerField()
    value = fields.IntegerField(help_text="What the game was worth")
    points = fields.IntegerField(help_text="The value, less what lay past the match's length")
    score = _pair(fields.IntegerField())
    crawford = fields.BooleanField()


class CubeSerializer(Serializer[Any]):
    value = fields.IntegerField()
    owner = fields.CharField(allow_null=True)


class StateSerializer(Serializer[Any]):
    """Describes `presenting.seen_from` for the schema."""

    id = fields.CharField()
    status = fields.ChoiceField(Match.Status.values)
    players = _pair(fields.CharField())
    length = fields.IntegerField()
    variant = fields.ChoiceField(list(VARIANTS))
    score = _pair(fields.IntegerField())
    winner = fields.CharField(allow_null=True)
    ending = fields.ChoiceField([ending.value for ending in Ending], allow_null=True)
    decision = fields.IntegerField(help_text="Send this back with an action")
    on_roll = fields.CharField(allow_null=True)
    to_act = fields.CharField(allow_null=True)
    actions = fields.ListField(child=fields.CharField(), help_text="What the caller may do now")
    position_id = fields.CharField(help_text="GNU Backgammon's ID, seen from `on_roll`")
    dice = _pair(fields.IntegerField(), allow_null=True)
    cube = CubeSerializer()
    crawford = fields.BooleanField()
    sequence = fields.IntegerField(help_text="The position in the match's log")
    seat = fields.IntegerField(allow_null=True, help_text="The caller's index in `players`")
    rated = fields.BooleanField()
    private = fields.BooleanField()
    tutored = fields.BooleanField()
    commitment = fields.CharField(allow_blank=True)
    game = fields.IntegerField()
    pips = _pair(fields.IntegerField())
    offer = fields.DictField(allow_null=True)
    clock = fields.DictField(allow_null=True)
    server_time = fields.FloatField()
    last_game = GameSerializer(allow_null=True)


class DiceRecordSerializer(Serializer[Any]):
    match = fields.CharField()
    commitment = fields.CharField(allow_blank=True)
    player_seeds = fields.ListField(child=fields.CharField())
    rolls = fields.ListField(child=_pair(fields.IntegerField()))
    server_seed = fields.CharField(allow_null=True)
