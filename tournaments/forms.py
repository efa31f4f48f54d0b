from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import markdown
from common.forms import ConditionalFields
from games.engine import STANDARD
from games.forms import TermsForm
from games.terms import CLOCK_CHOICES, DAY
from tournaments import names
from tournaments.clocks import clock_name, correspondence_turn, own_control, written_clock
from tournaments.draws import Format, Option, all_formats, all_options
from tournaments.models import Tournament
from tournaments.services.arranging.availability import HOURS_A_WEEK, zones
from tournaments.settings import COLUMNS, DOUBLES, changes_in_play
from tournaments.terms import BEST_OF

_CLOCK_NUMBERS = ("days", "minutes", "delay")
PEOPLE_ONLY_HELP = _("Nobody can roll, move or double through the API with a token.")
_DATE_BOXES = 12
# Each way to pace an event, and the setting that it stands for.
_PACES = {
    "": _("In one sitting"),
    "days_per_round": _("So many days a round"),
    "round_dates": _("A date for each round"),
    "deadline": _("By one deadline"),
}


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M")


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class RoundRuleForm(forms.Form):
    flight = forms.ChoiceField(
        label=_("Flight"), choices=[("", _("Every flight")), *names.FLIGHTS.items()], required=False
    )
    round = forms.TypedChoiceField(
        label=_("Round"),
        coerce=int,
        required=False,
        choices=[
            ("", _("Every round")),
            (-1, _("Final")),
            (-2, _("Semi-finals")),
            (-3, _("Quarter-finals")),
            *((n, format_lazy(_("Round {number}"), number=n)) for n in range(1, 16)),
        ],
    )
    length = forms.IntegerField(label=_("Length"), min_value=1, max_value=25, required=False)
    clock = forms.ChoiceField(
        label=_("Clock"), choices=[("", _("Usual")), *CLOCK_CHOICES], required=False
    )
    best_of = forms.TypedChoiceField(
        label=_("Best of"),
        coerce=int,
        required=False,
        choices=[("", "–"), *((n, n) for n in BEST_OF)],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The API can name a round that the list leaves out, and saving must not lose it.
        field: Any = self.fields["round"]
        if (number := self.initial.get("round", "")) not in dict(field.choices):
            field.choices = [*field.choices, (number, number)]
        field = self.fields["clock"]
        if (clock := self.initial.get("clock", "")) not in dict(field.choices):
            field.choices = [*field.choices, (clock, clock_name(clock))]


RoundRules = forms.formset_factory(RoundRuleForm, extra=8, max_num=40, validate_max=True)


def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in zones()]


class ClockFields(ConditionalFields):
    """Choosing a clock as for a challenge. The form's `clock` is then as an event stores it."""

    def add_clock_fields(self, clock: str) -> None:
        control, choices = own_control(clock), TermsForm.base_fields
        self.fields.update({name: deepcopy(choices[name]) for name in ("clock", *_CLOCK_NUMBERS)})
        shown: dict[str, Any] = {"clock": clock}
        if control and correspondence_turn(clock):
            shown = {"clock": "correspondence", "days": round(control.delay / DAY)}
        elif control:
            minutes = round(control.reserve / 60, 2)
            shown = {"clock": "custom", "minutes": minutes, "delay": round(control.delay)}
        self.initial = {**self.initial, **shown}
        self._clock_as_shown = clock, shown
        self.shown_when = self.shown_when | {
            "mode=online clock=correspondence": ["days"],
            "mode=online clock=custom": ["minutes", "delay"],
        }

    def clean(self) -> None:
        data, (before, shown) = self.cleaned_data, self._clock_as_shown
        # The API can set a clock that these fields cannot show exactly, and saving must keep it.
        is_same = all(data.get(name) == value for name, value in shown.items())
        days, minutes, delay = (data.pop(name, None) or 0 for name in _CLOCK_NUMBERS)
        if is_same or not data.get("clock", True):
            data["clock"] = before
        elif data.get("clock") == "correspondence":
            data["clock"] = written_clock(0, days * DAY)
        elif data.get("clock") == "custom":
            data["clock"] = written_clock(60 * minutes, delay)
        super().clean()


def _when(applies: Callable[[type[Format]], bool]) -> str:
    """The `data-when` rule that shows something for these formats."""
    return "format=" + ",".join(each.key for each in all_formats() if applies(each))


def _has_option(name: str, format_: type[Format]) -> bool:
    return name in format_.options()


def _option_field(option: Option) -> forms.Field:
    shown: dict[str, Any] = {"label": gettext(option.label), "initial": option.default}
    shown["help_text"] = option.help and gettext(option.help)
    if option.bounds is None:
        return forms.BooleanField(required=False, **shown)
    least, most = option.bounds
    return forms.IntegerField(
        min_value=least, max_value=most, required=option.default is not None, **shown
    )


class TournamentForm(ClockFields, forms.ModelForm[Tournament]):
    """Every setting, with the round rules as a formset and the tie-breaks as ordered choices."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        required=False,
        help_text=_("Results are dated there, and a weekly event keeps its hour there."),
    )

    class Meta:
        model = Tournament
        fields = [
            name for name in COLUMNS if name not in ("round_rules", "round_dates", "tie_breaks")
        ]
        widgets = {
            "description": forms.Textarea({"rows": 2}),
            "starts_at": MomentInput(),
            "deadline": MomentInput(),
        }
        help_texts = {
            "description": markdown.HELP,
            "ubc": _(
                "A point for the win and a point for the lower PR. Results wait for the analysis."
            ),
            "no_show_minutes": _("0 waits for ever."),
            "late_penalty": _(
                "In place of that: a point for each 5 minutes, "
                "and the match once they exceed half its length."
            ),
            "team_size": _("More than one makes it an event for teams, which play a board each."),
            "doubles": _("A pair is one entry and plays one match, over the board and unrated."),
            "line_up_minutes": _(
                "After that, a team with no line-up handed in plays in its listed order."
            ),
            "tables": _("Matches over the board are called to numbered tables as they come free."),
            "side_event": _("Its matches wait for players who are wanted in another event."),
            "calls_busy_players": _("Otherwise a match waits until both its players are free."),
            "blitz_size": _("For blitz brackets. As each one starts, the next opens for entries."),
            "entry_limit": _("Later entrants join a waiting list."),
            "check_in": _("From an hour before the start. Those who do not are left out."),
            "deadline": _(
                "A round robin is played in any order. "
                "Other formats split the time evenly between their rounds."
            ),
            "people_only": PEOPLE_ONLY_HELP,
            "play_elsewhere": _(
                "A player hands in the match file or the result, and the opponent confirms it."
            ),
        }

    def __init__(self, data: Any, initial: dict[str, Any], *, started: bool = False) -> None:
        super().__init__(data, initial=initial)
        self.rules = RoundRules(data, initial=initial.get("round_rules"), prefix="rule")
        for name in ("variant", "team_size", "line_up_minutes"):
            self.fields[name].required = False
        self.formats = all_formats()
        formats: Any = self.fields["format"]
        offered = {self.initial.get("format"), *(each.key for each in self.formats)}
        formats.choices = [choice for choice in formats.choices if choice[0] in offered]
        self.with_tie_breaks = _when(lambda each: bool(each.useful_tie_breaks))
        self.shown_when = {
            "mode=online": ["clock", "no_show_minutes"],
            "doubles!=on": ["team_size"],
            "doubles!=on team_size!=1": ["line_up_minutes"],
        }
        self._by_format = {
            name: _when(partial(_has_option, name)) + (option.needs and f" {option.needs}!=,0")
            for name, option in all_options().items()
        }
        self.add_clock_fields(self.initial.get("clock", "standard"))
        self._add_pace_fields()
        self.fields.update({name: _option_field(each) for name, each in all_options().items()})
        for name, when in self._by_format.items():
            self.shown_when.setdefault(when, []).append(name)
        for name, field in self.fields.items():
            field.disabled = started and not (
                changes_in_play(name) or name.startswith(("round_date_", *_CLOCK_NUMBERS))
            )
        chosen = initial.get("tie_breaks", self.instance.tie_breaks)
        for number in range(len(names.TIE_BREAKS)):
            self.fields[f"tie_break_{number}"] = forms.ChoiceField(
                label=_("Tie-break %(number)s") % {"number": number + 1},
                choices=[("", _("Share the place")), *names.TIE_BREAKS.items()],
                initial=chosen[number] if number < len(chosen) else "",
                required=False,
                disabled=started,
            )

    def _add_pace_fields(self) -> None:
        dates = self.initial.get("round_dates", [])
        pace = next((name for name in _PACES if self.initial.get(name)), "")
        self.fields["pace"] = forms.ChoiceField(
            label=_("Pace"),
            choices=[(name or "sitting", label) for name, label in _PACES.items()],
            initial=pace or "sitting",
            required=False,
        )
        self._elsewhere_in_a_sitting = not pace and self.initial.get("play_elsewhere", False)
        if not pace:
            self.initial = {**self.initial, "play_elsewhere": True, "days_per_round": 7}
        boxes = [f"round_date_{number}" for number in range(max(_DATE_BOXES, len(dates) + 1))]
        for number, name in enumerate(boxes):
            self.fields[name] = forms.DateField(
                label=_("Round %(number)s") % {"number": number + 1},
                widget=DayInput(),
                initial=dates[number] if number < len(dates) else None,
                required=False,
            )
        for name in filter(None, _PACES):
            others = ",".join(each or "sitting" for each in _PACES if each != name)
            self.shown_when[f"pace!={others}"] = boxes if name == "round_dates" else [name]

    def round_dates(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("round_date_")]

    def clean(self) -> None:
        data = self.cleaned_data
        days = [data.pop(field.name, None) for field in self.round_dates()]
        data["round_dates"] = [day.isoformat() for day in days if day]
        if pace := data.pop("pace", ""):
            unused: dict[str, Any] = {"days_per_round": None, "round_dates": [], "deadline": None}
            data |= {name: nothing for name, nothing in unused.items() if name != pace}
            if pace == "sitting":
                data["play_elsewhere"] = self._elsewhere_in_a_sitting
            elif not data.get(pace, True):
                box = "round_date_0" if pace == "round_dates" else pace
                self.add_error(box, _("This pace needs it."))
        super().clean()

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])

    def has_teams(self) -> bool:
        return bool(self.initial.get("team_size", 1) > 1)

    def clean_team_size(self) -> int:
        return int(self.cleaned_data["team_size"] or self.initial.get("team_size", 1))

    def clean_line_up_minutes(self) -> int:
        return int(self.cleaned_data["line_up_minutes"] or 0)

    def clean_variant(self) -> str:
        return str(self.cleaned_data["variant"] or self.initial.get("variant", STANDARD.key))

    def format_fields(self) -> list[tuple[str, forms.BoundField]]:
        """Those that only some formats have, each with its `data-when` rule."""
        return [(when, self[name]) for name, when in self._by_format.items()]

    def tie_breaks(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("tie_break_")]

    def is_valid(self) -> bool:
        return super().is_valid() & self.rules.is_valid()

    def settings(self) -> dict[str, Any]:
        fixed = {name for name, field in self.fields.items() if field.disabled}
        open_ = {name: value for name, value in self.cleaned_data.items() if name not in fixed}
        settings = {
            name: value for name, value in open_.items() if not name.startswith("tie_break_")
        }
        rules = ({k: v for k, v in form.cleaned_data.items() if v} for form in self.rules)
        settings["round_rules"] = [rule for rule in rules if set(rule) - {"flight", "round"}]
        if "tie_break_0" in open_:
            settings["tie_breaks"] = [open_[f.name] for f in self.tie_breaks() if open_[f.name]]
        # The page hides these where they do not apply.
        if self.cleaned_data["mode"] != Tournament.Mode.ONLINE:
            settings["ubc"] = False
        if settings.get("doubles"):
            settings |= DOUBLES | {"ubc": False}
        return settings


class AvailabilityForm(forms.Form):
    time_zone = forms.ChoiceField(label=_("Your time zone"), choices=_zones)
    free_hours = forms.TypedMultipleChoiceField(
        choices=[(hour, hour) for hour in range(HOURS_A_WEEK)], coerce=int, required=False
    )
