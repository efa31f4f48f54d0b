from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from club_records.results.reading import stored_results
from clubs.models import Club
from common.forms import offer_in_order
from games.engine.state import MAX_LENGTH

_USUAL_LENGTHS = (1, 3, 5, 7, 9, 11)
_OTHER = "other"


def _day_field(label: Any) -> forms.DateField:
    field = forms.DateField(label=label, required=False)
    field.widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return field


class FriendlyForm(forms.Form):
    """A director names both players. Anybody else names an opponent, and says who won."""

    winner = forms.ModelChoiceField(Player.objects.none(), label=_("Winner"), empty_label="")
    loser = forms.ModelChoiceField(Player.objects.none(), label=_("Loser"), empty_label="")
    opponent = forms.ModelChoiceField(Player.objects.none(), label=_("Opponent"), empty_label="")
    outcome = forms.ChoiceField(
        label=_("Who won?"),
        choices=[("won", _("I won")), ("lost", _("I lost"))],
        widget=forms.RadioSelect,
    )
    length = forms.ChoiceField(
        label=_("Match to"),
        choices=[*((n, str(n)) for n in _USUAL_LENGTHS), (_OTHER, _("Other"))],
        widget=forms.RadioSelect,
    )
    other_length = forms.TypedChoiceField(
        label=_("Points"),
        choices=[(n, str(n)) for n in range(1, MAX_LENGTH + 1)],
        coerce=int,
        initial=13,
        required=False,
    )
    loser_points = forms.IntegerField(
        label=_("Loser’s points"), min_value=0, max_value=MAX_LENGTH - 1, required=False
    )
    played_on = _day_field(_("Day, if not today"))

    def __init__(self, data: Any, club: Club, me: Player, *, directs: bool) -> None:
        super().__init__(data)
        self.me = me
        members = Player.objects.filter(memberships__club=club)
        for name in ("opponent", "outcome") if directs else ("winner", "loser"):
            del self.fields[name]
        for name, field in self.fields.items():
            if isinstance(field, forms.ModelChoiceField):
                offer_in_order(field, members.exclude(pk=me.pk) if name == "opponent" else members)
        self.fields["played_on"].widget.attrs["max"] = timezone.localdate().isoformat()
        last = stored_results(club, me).filter(match__event_url="").values_list("length", flat=True)
        length = last.first() or 5
        self.initial = {"length": length if length in _USUAL_LENGTHS else _OTHER}
        self.initial |= {} if length in _USUAL_LENGTHS else {"other_length": length}

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("length") != _OTHER:
            self.errors.pop("other_length", None)
        elif not (data.get("other_length") or self.has_error("other_length")):
            self.add_error("other_length", _("Choose the length."))

    @property
    def result(self) -> dict[str, Any]:
        """The keyword arguments of `friendlies.record`."""
        data = self.cleaned_data
        if "opponent" in data:
            pair = [self.me, data["opponent"]][:: 1 if data["outcome"] == "won" else -1]
        else:
            pair = [data["winner"], data["loser"]]
        length = data["other_length"] if data["length"] == _OTHER else int(data["length"])
        return {
            "winner": pair[0],
            "loser": pair[1],
            "length": length,
            "score": None if data["loser_points"] is None else [length, data["loser_points"]],
            "played_on": data["played_on"],
        }


class ListForm(forms.Form):
    """How to show the rating list."""

    on = _day_field(_("As of"))
    inactive = forms.BooleanField(label=_("Inactive members"), required=False)
    former = forms.BooleanField(label=_("Those who left"), required=False)

    def clean_on(self) -> date | None:
        day: date | None = self.cleaned_data["on"]
        if day and day.year < 1900:
            raise forms.ValidationError(_("Give a date from 1900 on."))
        return day if day and day < timezone.localdate() else None
