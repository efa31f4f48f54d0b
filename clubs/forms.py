from django import forms

from clubs.models import Club


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "description"]
        widgets = {
            "name": forms.TextInput({"autofocus": True}),
            "description": forms.Textarea({"rows": 3}),
        }
