from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from clubs.services import SETTINGS


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = SETTINGS
        help_texts = {
            "private": _("Not listed, and only members see its events, matches and members.")
        }
        widgets = {
            "name": forms.TextInput({"autofocus": True}),
            "description": forms.Textarea({"rows": 3}),
        }


class NewMemberForm(forms.Form):
    player = forms.CharField(label=_("Name"), max_length=80)
