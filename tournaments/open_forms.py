"""An open's settings and timetable, and an event's fees."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common import markdown
from tournaments.forms import MomentInput
from tournaments.models import Open, Purse
from tournaments.models.prizes import MOST_PRIZES
from tournaments.services import opens, prizes


class SessionForm(forms.Form):
    """A line with no times is dropped."""

    title = forms.CharField(label=_("Title"), max_length=60, required=False)
    starts_at = forms.DateTimeField(label=_("From"), widget=MomentInput(), required=False)
    ends_at = forms.DateTimeField(label=_("Until"), widget=MomentInput(), required=False)
    is_break = forms.BooleanField(label=_("A break"), required=False)

    def clean(self) -> None:
        times = {name: self.cleaned_data.get(name, True) for name in ("starts_at", "ends_at")}
        for name in times if any(times.values()) else ():
            if not times[name]:
                self.add_error(name, _("Give both times, or neither."))


Timetable = forms.formset_factory(
    SessionForm, extra=4, max_num=opens.MOST_SESSIONS, validate_max=True
)


class OpenForm(forms.ModelForm[Open]):
    class Meta:
        model = Open
        fields = list(opens.SETTINGS)
        widgets = {"description": forms.Textarea({"rows": 3})}
        help_texts = {
            "description": markdown.HELP,
            "tables": _("All its events share them. Leave it empty if they have no numbers."),
        }

    def __init__(self, data: Any, instance: Open) -> None:
        super().__init__(data, instance=instance)
        lines: Any = instance.sessions.values(*SessionForm.base_fields) if instance.pk else ()
        self.timetable = Timetable(data, initial=list(lines), prefix="session")

    def is_valid(self) -> bool:
        return super().is_valid() & self.timetable.is_valid()

    def settings(self) -> dict[str, Any]:
        lines = [line for line in self.timetable.cleaned_data if line.get("starts_at")]
        return self.cleaned_data | {"timetable": lines}


class PercentagesField(forms.CharField):
    """As people write them: "50, 30, 20", "50%/30%/20%" or "62,5 37,5"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Decimal]:
        words = [each.strip(",") for each in re.split(r"[\s;/%-]+", super().clean(value))]
        words = list(filter(None, words))
        words = words[0].split(",") if len(words) == 1 else words
        if len(words) > MOST_PRIZES:
            raise forms.ValidationError(_("Give %(most)s at most.") % {"most": MOST_PRIZES})
        each = forms.DecimalField(min_value=0, max_value=100, decimal_places=2)
        return [each.clean(word.replace(",", ".")) for word in words]


class PurseForm(forms.ModelForm[Purse]):
    percentages = PercentagesField(
        label=_("Prizes by place, in percent"), help_text=_("First place first."), max_length=500
    )
    side_pool_percentages = PercentagesField(
        label=_("Side pool by place, in percent"),
        help_text=_("For the best placed of those who are in it."),
        max_length=500,
    )

    class Meta:
        model = Purse
        fields = [name for name in prizes.SETTINGS if name not in prizes.PERCENTAGES]

    def __init__(self, data: Any, purse: Purse) -> None:
        written = {name: getattr(purse, name) for name in prizes.PERCENTAGES}
        super().__init__(data, instance=purse, initial=written)
        self.order_fields(prizes.SETTINGS)
