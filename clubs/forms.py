from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import picture_field, redrawn
from accounts.logos import club_logo_from
from activity.notices import bulletin_choices
from clubs.models import Club, NewsPost
from clubs.services import SETTINGS, webhooks
from common import markdown
from common.forms import ConditionalFields
from common.outgoing import LONGEST_URL


class ClubForm(forms.ModelForm[Club]):
    """Only an existing club's page asks for its colour and its list's rules, which are optional."""

    colour = forms.TypedChoiceField(
        label=_("Colour"),
        choices=Club.Colour.choices,
        widget=forms.RadioSelect,
        empty_value=None,
        required=False,
    )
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
            "description": markdown.HELP,
            "private": _(
                "Not listed, and only members see its members, events and matches, past ones too. "
                "People join only with a director’s approval or the club’s invitation link."
            ),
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


class LogoForm(forms.Form):
    logo = picture_field(_("Logo"), _("A PNG, JPEG, WebP or GIF of up to 5 MB. A square is best."))
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_logo(self) -> bytes | None:
        return redrawn(self.cleaned_data["logo"], club_logo_from)


class OwnerForm(forms.Form):
    player = forms.CharField(label=_("New owner"), max_length=80)


class NewMemberForm(forms.Form):
    player = forms.CharField(label=_("Name"), max_length=80)


class PostForm(forms.ModelForm[NewsPost]):
    class Meta:
        model = NewsPost
        fields = ["title", "text"]
        help_texts = {"text": markdown.HELP}
        widgets = {"title": forms.TextInput({"autofocus": True})}


class NewPostForm(PostForm):
    tell_members = forms.BooleanField(
        label=_("Send it to all members"),
        help_text=_("Each gets it as they have chosen: in their inbox, by mail or on their phone."),
        initial=True,
        required=False,
    )
    to_webhooks = forms.BooleanField(
        label=_("Post it to the club’s chat groups and webhooks"), required=False
    )

    def __init__(self, club: Club, data: Any) -> None:
        super().__init__(data, initial={"to_webhooks": not club.private})
        if not club.webhooks.exists():
            del self.fields["to_webhooks"]


class WebhookForm(ConditionalFields, forms.Form):
    shown_when = {"kind!=telegram": ["url"], "kind=telegram,matrix": ["token", "room"]}

    kind = forms.ChoiceField(label=_("Post to"), choices=webhooks.KINDS)
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_URL,
        required=False,
        widget=forms.URLInput({"placeholder": "https://", "required": True}),
    )
    token = forms.CharField(
        label=_("Token"),
        max_length=1000,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    room = forms.CharField(label=_("ID of the group or room"), max_length=255, required=False)
    types = forms.MultipleChoiceField(
        label=_("What is posted"),
        choices=bulletin_choices,
        initial=lambda: [name for name, __ in bulletin_choices()],
        widget=forms.CheckboxSelectMultiple,
    )
