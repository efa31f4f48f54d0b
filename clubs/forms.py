from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.services import find_player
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


class InvitationForm(forms.Form):
    player = forms.CharField(label=_("Invite a player by name"), max_length=80)

    def clean_player(self) -> Player:
        if player := find_player(self.cleaned_data["player"]):
            return player
        raise forms.ValidationError(_("There is no player of that name."))
