from django import forms
from django.utils.translation import gettext_lazy as _

from messaging.models import LONGEST_MESSAGE


class MessageForm(forms.Form):
    text = forms.CharField(
        label=_("Message"),
        max_length=LONGEST_MESSAGE,
        widget=forms.Textarea({"rows": 2, "data-enter-sends": True}),
    )
