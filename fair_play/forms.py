from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models import Match


class MatchField(forms.ModelChoiceField[Match]):
    def label_from_instance(self, match: Match) -> str:
        day = date_format(match.created_at, gettext("j M Y"))
        return f"{match.event_name}, {day}"


class ComplaintForm(forms.Form):
    text = forms.CharField(
        label=_("What happened?"), max_length=2000, widget=forms.Textarea({"rows": 4})
    )
    block = forms.BooleanField(label=_("Block them as well"), required=False)

    def __init__(self, data: Any, matches: QuerySet[Match], **options: Any) -> None:
        super().__init__(data, **options)
        if matches.exists():
            self.fields["match"] = MatchField(
                matches,
                label=_("Is it about a match in an event?"),
                help_text=_("If so, that event’s directors read it too, with your name."),
                empty_label=_("No"),
                required=False,
            )
            self.order_fields(["match"])


class BanForm(forms.Form):
    player = forms.CharField(label=_("Player"), max_length=80)


class StrikeForm(forms.Form):
    since = forms.DateField(
        label=pgettext_lazy("date", "From"),
        help_text=_("Leave it empty for all of them."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    reason = forms.CharField(label=_("Reason, which the player is told"), max_length=500)
