"""Usual kinds of event, as a start for the settings form."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Preset(NamedTuple):
    name: Promise
    settings: dict[str, Any]


_FINAL_TO_7 = {"flight": "main", "round": -1, "length": 7}

PRESETS = {
    "club-night": Preset(
        _("Club night"),
        {
            "format": "consolation",
            "mode": "over_the_board",
            "match_length": 5,
            "seeding": "random",
            "round_rules": [_FINAL_TO_7, {"flight": "consolation", "length": 3}],
        },
    ),
    "knockout": Preset(
        _("Online knockout"),
        {"format": "knockout", "match_length": 5, "round_rules": [_FINAL_TO_7]},
    ),
    "cup": Preset(
        _("Cup over weeks"),
        {
            "format": "knockout",
            "match_length": 7,
            "days_per_round": 7,
            "play_elsewhere": True,
            "no_show_minutes": 20,
            "round_rules": [{"flight": "main", "round": -1, "length": 11}],
        },
    ),
    "teams": Preset(
        _("Team event"),
        {"format": "round_robin", "team_size": 3, "match_length": 7, "line_up_minutes": 5},
    ),
    "club-match": Preset(
        _("Match against a club"),
        {
            "format": "round_robin",
            "team_size": 4,
            "match_length": 7,
            "access": "invited",
            "entry_limit": 2,
            "line_up_minutes": 15,
        },
    ),
    "speed": Preset(
        _("Speed Swiss"),
        {"format": "swiss", "match_length": 3, "clock": "speed", "rounds": 5, "no_show_minutes": 3},
    ),
    "arena": Preset(
        _("Arena"),
        {
            "format": "arena",
            "match_length": 1,
            "clock": "speed",
            "play_minutes": 60,
            "no_show_minutes": 1,
        },
    ),
    "championship": Preset(
        _("Championship"),
        {
            "format": "consolation",
            "mode": "over_the_board",
            "match_length": 9,
            "last_chance": True,
            "check_in": True,
            "round_rules": [
                {"flight": "main", "round": -1, "length": 11},
                {"flight": "consolation", "length": 7},
                {"flight": "last_chance", "length": 3},
            ],
        },
    ),
}

_IN_THE_ROOM = {"mode": "over_the_board", "seeding": "random"}

IN_AN_OPEN = {
    "division": Preset(
        _("Championship"),
        PRESETS["championship"].settings
        | _IN_THE_ROOM
        | {"re_entries": 1, "re_entry_minutes": 120},
    ),
    "side": Preset(_("Side event"), _IN_THE_ROOM | {"side_event": True, "match_length": 5}),
    "blitz": Preset(
        _("Blitz 1"), _IN_THE_ROOM | {"side_event": True, "match_length": 3, "blitz_size": 8}
    ),
}
