from django import forms
from django.utils.translation import gettext_lazy as _


class ComplaintForm(forms.Form):
    text = forms.CharField(
        label=_("What happened?"), max_length=2000, widget=forms.Textarea({"rows": 4})
    )
    block = forms.BooleanField(label=_("Block them as well"), required=False)
