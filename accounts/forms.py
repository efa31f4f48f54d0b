from collections.abc import Callable
from typing import IO, Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import countries
from accounts.logos import logo_from
from accounts.models import Preferences, Profile, User
from accounts.names import LONGEST_USERNAME, login_key, validate_username
from common.errors import Invalid
from common.limits import Limit

# Somebody who finds a browser signed in must not be able to guess its password at leisure.
PASSWORD_CHECKS = Limit("password-checks", 10, 300)


class SignUpForm(forms.Form):
    username = auth.UsernameField(
        label=_("Name"),
        max_length=LONGEST_USERNAME,
        validators=[validate_username],
        help_text=_("What other players see. No spaces."),
        widget=forms.TextInput({"autofocus": True}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        help_text=_("For a forgotten password, and notifications if you want them. Never shown."),
    )


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        key = login_key(self.cleaned_data["username"])
        user = User.objects.filter(player__key=key, is_active=False).first()
        if user and user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(_("A moderator has suspended this account."))
        return super().get_invalid_login_error()


class PasswordCheckForm(forms.Form):
    password = forms.CharField(label=_("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user

    def clean_password(self) -> None:
        PASSWORD_CHECKS.count(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ContactForm(PasswordCheckForm):
    """Whoever chooses the address can reset the password, so changing it needs the password."""

    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    email_notifications = forms.BooleanField(
        label=_("Email me the notices that I have not seen on the site"), required=False
    )
    password = forms.CharField(
        label=_("Your password"),
        required=False,
        strip=False,
        help_text=_("Needed only to change the address."),
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        if "email" not in self.changed_data:
            return
        if not self.cleaned_data["password"]:
            raise forms.ValidationError(_("Give your password to change the address."))
        super().clean_password()

    def clean(self) -> None:
        if self.cleaned_data.get("email_notifications") and self.cleaned_data.get("email") == "":
            self.add_error("email", _("Give an address to send the notifications to."))


class BoardForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = [
            "theme",
            "colour",
            "direction",
            "point_numbers",
            "pip_counts",
            "auto_roll",
            "auto_forced",
            "greedy_bearoff",
            "sound",
        ]
        widgets = dict.fromkeys(fields[:3], forms.RadioSelect)


def redrawn(file: IO[bytes] | None, draw: Callable[[IO[bytes]], bytes]) -> bytes | None:
    """For a form's `clean_` method."""
    try:
        return draw(file) if file else None
    except Invalid as refusal:
        raise forms.ValidationError(refusal.detail) from refusal


def picture_field(label: Any, help_text: Any) -> forms.FileField:
    kinds = forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"})
    return forms.FileField(label=label, help_text=help_text, required=False, widget=kinds)


class ProfileForm(forms.ModelForm[Profile]):
    picture = picture_field(
        _("Picture"), _("A photo or a drawing of up to 8 MB. It is cut to a circle.")
    )
    remove_picture = forms.BooleanField(label=_("Remove my picture"), required=False)
    country = forms.ChoiceField(label=_("Country"), choices=countries.choices, required=False)

    class Meta:
        model = Profile
        fields = ["real_name", "real_name_public", "country", "about"]
        help_texts = {
            "real_name": _("Only the members of your clubs see it, unless you tick the box.")
        }
        widgets = {
            "real_name": forms.TextInput({"autocomplete": "name", "dir": "auto"}),
            "about": forms.Textarea({"rows": 3, "dir": "auto"}),
        }

    @property
    def changes(self) -> dict[str, Any]:
        """The keyword arguments of `services.edit_profile`."""
        changes = dict(self.cleaned_data)
        if not changes.pop("remove_picture") and not changes["picture"]:
            del changes["picture"]
        return changes


class SiteForm(forms.Form):
    name = forms.CharField(
        label=_("The site’s name"),
        max_length=30,
        help_text=_("Shown in the header, in mail and under the icon on a phone’s home screen."),
    )
    logo = picture_field(
        _("Logo"), _("A PNG, JPEG, WebP or GIF of up to 5 MB. A square of 512 pixels is best.")
    )
    remove_logo = forms.BooleanField(label=_("Go back to the usual icon"), required=False)
    visitors_play = forms.BooleanField(
        label=_("Let visitors play an easy bot without signing up"),
        required=False,
        help_text=_("Only while anybody can sign up. They keep their games if they do."),
    )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError(_("The name has a character that cannot be shown."))
        return name

    def clean_logo(self) -> bytes | None:
        return redrawn(self.cleaned_data["logo"], logo_from)

    @property
    def changes(self) -> dict[str, object]:
        """The keyword arguments of `services.edit_site`."""
        data = self.cleaned_data
        changes = {"name": data["name"], "visitors_play": data["visitors_play"]}
        if data["logo"] or data["remove_logo"]:
            changes["logo"] = data["logo"] or b""
        return changes
