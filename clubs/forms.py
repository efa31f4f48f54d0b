from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from clubs.services import SETTINGS


class ClubForm(forms.ModelForm[Club]):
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
