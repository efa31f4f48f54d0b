"""The forms of leagues, ladders and season races."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club
from common.forms import offer_in_order
from tournaments.forms import PEOPLE_ONLY_HELP, ClockFields, DayInput, MomentInput
from tournaments.models import League, Race, Tournament
from tournaments.services import ladders, races


class LeagueForm(ClockFields, forms.ModelForm[League]):
    mode = forms.ChoiceField(label=_("Played"), choices=Tournament.Mode.choices)
    match_length = forms.IntegerField(label=_("Match length"), min_value=1, max_value=25, initial=7)
    division_size = forms.IntegerField(
        label=_("Most players in a division"), min_value=2, max_value=32, initial=8
    )
    double_round = forms.BooleanField(label=_("Everybody meets twice"), required=False)
    people_only = forms.BooleanField(
        label=_("People only"), help_text=PEOPLE_ONLY_HELP, initial=True, required=False
    )
    play_elsewhere = forms.BooleanField(
        label=_("Players may hand in the file of a match played elsewhere"),
        initial=True,
        required=False,
    )
    deadline = forms.DateTimeField(label=_("The first season ends"), widget=MomentInput())
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Players"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("They are put into divisions by rating. You can change that before the start."),
    )
    team_size = forms.TypedChoiceField(
        label=_("Played by"),
        coerce=int,
        initial=1,
        required=False,
        choices=[
            (1, _("Individuals")),
            *((n, format_lazy(_("Teams of {number}"), number=n)) for n in range(2, 9)),
        ],
    )
    divisions = forms.IntegerField(
        label=_("Divisions"),
        min_value=1,
        max_value=16,
        initial=1,
        required=False,
        help_text=_("You, or their captains, enter the teams on each division’s page."),
    )

    class Meta:
        model = League
        fields = ["name", "promoted"]
        labels = {"promoted": _("Players promoted and relegated")}

    def __init__(self, data: Any, club: Club) -> None:
        in_three_months = timezone.localtime() + timedelta(days=91)
        super().__init__(data, initial={"deadline": in_three_months.replace(hour=23, minute=59)})
        self.shown_when = {
            "team_size=1,": ["players", "division_size"],
            "team_size!=1,": ["divisions"],
        }
        self.add_clock_fields("standard")
        self.fields["clock"].required = False
        offer_in_order(self.fields["players"], Player.objects.filter(memberships__club=club))

    def clean_team_size(self) -> int:
        return int(self.cleaned_data["team_size"] or 1)


class LadderForm(ClockFields, forms.ModelForm[Tournament]):
    days_per_round = forms.IntegerField(
        label=_("Days to play a challenge"), min_value=1, max_value=90, initial=ladders.USUAL_DAYS
    )
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Players"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("They start in order of rating. Other members can join at the foot."),
    )

    class Meta:
        model = Tournament
        fields = ["name", "mode", "match_length", "days_per_round", "people_only"]
        help_texts = {"people_only": PEOPLE_ONLY_HELP}

    def __init__(self, data: Any, club: Club) -> None:
        initial = {"match_length": 7, "days_per_round": ladders.USUAL_DAYS, "people_only": True}
        super().__init__(data, initial=initial)
        self.add_clock_fields("standard")
        self.fields["clock"].required = False
        offer_in_order(self.fields["players"], Player.objects.filter(memberships__club=club))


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
