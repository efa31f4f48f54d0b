from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.services import find_player
from clubs.models import Club
from common.forms import ConditionalFields
from games.engine import STANDARD, Rules, TimeControl
from games.engine.state import MAX_LENGTH
from games.terms import CLOCK_CHOICES, DAY, VARIANT_CHOICES, describe_length, named_clock


class TermsForm(ConditionalFields, forms.Form):
    """The terms of a match. `terms` gives the keyword arguments of `services.challenge`."""

    shown_when = {"clock=correspondence": ["days"], "clock=custom": ["minutes", "delay"]}

    length = forms.TypedChoiceField(
        label=_("Match to"),
        coerce=int,
        initial=5,
        choices=lambda: [(n, describe_length(n)) for n in (*range(1, MAX_LENGTH + 1), 0)],
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        initial="standard",
        choices=[
            *CLOCK_CHOICES,
            ("correspondence", _("Correspondence: days a turn")),
            ("custom", _("Custom")),
        ],
    )
    days = forms.IntegerField(
        label=_("Days a turn"), min_value=1, max_value=7, initial=2, required=False
    )
    minutes = forms.FloatField(
        label=_("Minutes for the match"), min_value=0, max_value=600, initial=10, required=False
    )
    delay = forms.IntegerField(
        label=_("Free seconds a turn"), min_value=0, max_value=600, initial=12, required=False
    )
    variant = forms.ChoiceField(
        label=_("Variant"), choices=VARIANT_CHOICES, initial=STANDARD.key, required=False
    )
    rated = forms.BooleanField(label=_("Rated"), initial=True, required=False)
    cube = forms.BooleanField(label=_("Play with the doubling cube"), initial=True, required=False)
    private = forms.BooleanField(label=_("Private: nobody else can see the match"), required=False)
    jacoby = forms.BooleanField(
        label=_("Jacoby: gammons count only once the cube has been turned"), required=False
    )
    beavers = forms.BooleanField(
        label=_("Beavers: the taker may redouble at once and keep the cube"), required=False
    )

    def clean(self) -> None:
        data = self.cleaned_data
        needed = {"correspondence": ["days"], "custom": ["minutes", "delay"]}
        for name in needed.get(data.get("clock", ""), []):
            if name not in self.errors and data[name] is None:
                self.add_error(name, _("This clock needs a number here."))
        if (
            not self.errors
            and data["clock"] == "custom"
            and data["minutes"] * 60 + data["delay"] < 5
        ):
            self.add_error("minutes", _("A clock needs at least five seconds on it."))

    @property
    def terms(self) -> dict[str, Any]:
        # The page hides the choices that do not apply to a length, so they are dropped here.
        data = self.cleaned_data
        for_points = data["length"] == 0 and data["cube"]
        rules = Rules(
            length=data["length"],
            cube=data["cube"],
            jacoby=data["jacoby"] and for_points,
            beavers=data["beavers"] and for_points,
            clock=self._clock(),
            variant=data["variant"] or STANDARD.key,
        )
        return {
            "rules": rules,
            "rated": data["rated"] and rules.length > 0,
            "private": data["private"],
        }

    def _clock(self) -> TimeControl | None:
        data = self.cleaned_data
        if data["clock"] == "correspondence":
            return TimeControl(reserve=0, delay=data["days"] * DAY)
        if data["clock"] == "custom":
            return TimeControl(reserve=data["minutes"] * 60, delay=data["delay"])
        return named_clock(data["clock"], data["length"])


class ChallengeForm(TermsForm):
    shown_when = {**TermsForm.shown_when, "who=named": ["opponent", "club"]}

    who = forms.ChoiceField(
        label=_("Play against"),
        widget=forms.RadioSelect,
        initial="lobby",
        choices=[
            ("lobby", _("Anyone in the lobby")),
            ("link", _("Whoever I send a link")),
            ("named", _("A player by name")),
        ],
    )
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        widget=forms.TextInput({"list": "online", "autocapitalize": "none", "autocomplete": "off"}),
    )

    club = forms.ModelChoiceField(
        Club.objects.none(),
        label=_("Counts for a club’s list too"),
        help_text=_("You must both be members, and the match must be rated."),
        empty_label=_("No club"),
        to_field_name="slug",
        required=False,
    )

    def __init__(self, data: Any, challenger: Player, **options: Any) -> None:
        super().__init__(data, **options)
        self.clubs = Club.objects.filter(memberships__player=challenger)
        self.fields["club"].queryset = self.clubs  # type: ignore[attr-defined]

    def clean_opponent(self) -> Player | None:
        if self.cleaned_data.get("who") != "named":
            return None
        name = self.cleaned_data["opponent"]
        if not name:
            raise forms.ValidationError(_("Type the name of the player to challenge."))
        if player := find_player(name):
            return player
        raise forms.ValidationError(_("There is no player called %(name)s."), params={"name": name})
