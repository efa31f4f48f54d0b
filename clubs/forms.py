from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from clubs.services import SETTINGS


class ClubForm(forms.ModelForm[Club]):
    """Only an existing club's page asks for the rules of its list, so both can be left out."""

    starting_rating = forms.IntegerField(
        label=_("Starting rating"),
        help_text=_("For everybody who did not bring a rating of their own."),
        min_value=500,
        max_value=3000,
        required=False,
    )
    newcomer_boost = forms.TypedChoiceField(
        label=_("Newcomers’ ratings"),
        help_text=_("Changing either of these works the whole list out again."),
        choices=[(True, _("Move up to five times as fast")), (False, _("Move like everybody’s"))],
        coerce=lambda text: text == "True",
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Club
        fields = SETTINGS
        help_texts = {
            "private": _(
                "Not listed, and only members see its members, events and matches, past ones too. "
                "People join only with a director’s approval or the club’s invitation link."
            )
        }
        widgets = {
            "name": forms.TextInput({"autofocus": True}),
            "description": forms.Textarea({"rows": 3}),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        super().clean()
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    @property
    def changes(self) -> dict[str, Any]:
        """Without what was left as the page showed it, so a stale page cannot unhide a club."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.changed_data or self[name].html_initial_name not in self.data
        }


class OwnerForm(forms.Form):
    player = forms.CharField(label=_("New owner"), max_length=80)


class NewMemberForm(forms.Form):
    player = forms.CharField(label=_("Name"), max_length=80)
