"""An event's settings by name: its own columns, and the options of the formats."""

import json
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from common.versions import version_of
from tournaments.draws import all_options
from tournaments.models import Tournament

_CHANGE_IN_PLAY = (
    *("name", "description", "match_length", "clock", "round_rules", "no_show_minutes"),
    *("late_penalty", "deadline", "days_per_round", "round_dates", "play_elsewhere"),
    *("line_up_minutes", "people_only", "tables", "side_event", "calls_busy_players"),
)
COLUMNS = (
    *_CHANGE_IN_PLAY,
    *("team_size", "doubles"),
    *("format", "mode", "variant", "rated", "seeding", "ubc", "tie_breaks"),
    *("access", "entry_limit", "min_rating", "max_rating", "check_in"),
    *("starts_at", "auto_start", "weekly", "time_zone", "blitz_size"),
)
DOUBLES: dict[str, Any] = {"team_size": 2, "mode": Tournament.Mode.OVER_THE_BOARD, "rated": False}
"""What consulting doubles imply."""


def settings_of(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in COLUMNS} | tournament.chosen_options


def put_settings(tournament: Tournament, settings: dict[str, Any]) -> Tournament:
    options = all_options()
    for name, value in settings.items():
        if name in options:
            tournament.options[name] = value
        else:
            setattr(tournament, name, value)
    return tournament


def changes_in_play(name: str) -> bool:
    option = all_options().get(name)
    return option.changes_in_play if option else name in _CHANGE_IN_PLAY


def settings_version(tournament: Tournament) -> str:
    return version_of(json.dumps(settings_of(tournament), default=str, sort_keys=True))


def setting_labels(names: Iterable[str]) -> str:
    labels = {field.name: str(field.verbose_name) for field in Tournament._meta.fields}
    labels |= {name: _(option.label) for name, option in all_options().items()}
    wanted = set(names)
    return ", ".join(label.lower() for name, label in labels.items() if name in wanted)
