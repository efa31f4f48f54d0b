from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club
from common.forms import ConditionalFields
from games.engine import STANDARD
from games.terms import CLOCK_CHOICES
from tournaments import names
from tournaments.draws import FORMATS, Format, Option, all_formats, all_options
from tournaments.models import League, Race, Tournament
from tournaments.services import races
from tournaments.settings import COLUMNS, changes_in_play
from tournaments.terms import BEST_OF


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


RoundRules = forms.formset_factory(RoundRuleForm, extra=8, max_num=40, validate_max=True)


@cache
def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted({"UTC", *available_timezones()})]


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


class TournamentForm(ConditionalFields, forms.ModelForm[Tournament]):
    """Every setting, with the round rules as a formset and the tie-breaks as ordered choices."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        required=False,
        help_text=_("Results are dated there, and a weekly event keeps its hour there."),
    )

    class Meta:
        model = Tournament
        fields = [name for name in COLUMNS if name not in ("round_rules", "tie_breaks")]
        widgets = {
            "description": forms.Textarea({"rows": 2}),
            "starts_at": MomentInput(),
            "deadline": MomentInput(),
        }
        help_texts = {
            "ubc": _(
                "A point for the win and a point for the lower PR. Results wait for the analysis."
            ),
            "no_show_minutes": _("0 waits for ever."),
            "late_penalty": _(
                "In place of that: a point for each 5 minutes, "
                "and the match once they exceed half its length."
            ),
            "entry_limit": _("Later entrants join a waiting list."),
            "check_in": _("From an hour before the start. Those who do not are left out."),
            "deadline": _("If set, players arrange their matches themselves, in any order."),
        }

    def __init__(self, data: Any, initial: dict[str, Any], *, started: bool = False) -> None:
        super().__init__(data, initial=initial)
        self.rules = RoundRules(data, initial=initial.get("round_rules"), prefix="rule")
        self.fields["variant"].required = False
        self.formats = all_formats()
        self.with_tie_breaks = _when(lambda each: bool(each.useful_tie_breaks))
        self.shown_when = {"mode=online": ["clock", "no_show_minutes"]}
        self._by_format = {name: _when(partial(_has_option, name)) for name in all_options()}
        self._by_format["deadline"] = _when(lambda each: each.takes_deadline)
        self.fields.update({name: _option_field(each) for name, each in all_options().items()})
        for name, when in self._by_format.items():
            self.shown_when.setdefault(when, []).append(name)
        for name, field in self.fields.items():
            field.disabled = started and not changes_in_play(name)
        chosen = initial.get("tie_breaks", self.instance.tie_breaks)
        for number in range(len(names.TIE_BREAKS)):
            self.fields[f"tie_break_{number}"] = forms.ChoiceField(
                label=_("Tie-break %(number)s") % {"number": number + 1},
                choices=[("", _("Share the place")), *names.TIE_BREAKS.items()],
                initial=chosen[number] if number < len(chosen) else "",
                required=False,
                disabled=started,
            )

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])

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
        open_ = {k: v for k, v in self.cleaned_data.items() if not self.fields[k].disabled}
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
        if not FORMATS[self.cleaned_data["format"]].takes_deadline:
            settings["deadline"] = None
        return settings


class LeagueForm(forms.ModelForm[League]):
    mode = forms.ChoiceField(label=_("Played"), choices=Tournament.Mode.choices)
    match_length = forms.IntegerField(label=_("Match length"), min_value=1, max_value=25, initial=7)
    division_size = forms.IntegerField(
        label=_("Most players in a division"), min_value=2, max_value=32, initial=8
    )
    double_round = forms.BooleanField(label=_("Everybody meets twice"), required=False)
    deadline = forms.DateTimeField(label=_("The first season ends"), widget=MomentInput())
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Players"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They are put into divisions by rating. You can change that before the start."),
    )

    class Meta:
        model = League
        fields = ["name", "promoted"]
        labels = {"promoted": _("Players promoted and relegated")}

    def __init__(self, data: Any, club: Club) -> None:
        in_three_months = timezone.localtime() + timedelta(days=91)
        super().__init__(data, initial={"deadline": in_three_months.replace(hour=23, minute=59)})
        players: Any = self.fields["players"]
        players.queryset = Player.objects.filter(memberships__club=club).order_by("search_key")


class PointsField(forms.CharField):
    """Whole numbers with commas or spaces between."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        each = forms.IntegerField(min_value=0, max_value=1000)
        return [each.clean(word) for word in super().clean(value).replace(",", " ").split()]


class RaceForm(forms.ModelForm[Race]):
    place_points = PointsField(
        label=_("Points for first place, second and so on"), required=False, max_length=300
    )

    class Meta:
        model = Race
        fields = list(races.SETTINGS)
        widgets = {"starts_on": DayInput(), "ends_on": DayInput()}
        help_texts = {"best": _("Their best ones. Leave empty to count all.")}
