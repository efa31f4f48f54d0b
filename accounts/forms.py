from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Preferences, User
from accounts.names import LONGEST_USERNAME, name_key, validate_username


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
        key = name_key(self.cleaned_data["username"])
        user = User.objects.filter(player__key=key, is_active=False).first()
        if user and user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(_("A moderator has suspended this account."))
        return super().get_invalid_login_error()


class PasswordCheckForm(forms.Form):
    password = forms.CharField(label=_("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ContactForm(forms.Form):
    email = forms.EmailField(label=_("Email"), required=False, max_length=254)
    email_notifications = Preferences._meta.get_field("email_notifications").formfield()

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


class ReportForm(forms.Form):
    text = forms.CharField(
        label=_("What happened?"), max_length=2000, widget=forms.Textarea({"rows": 4})
    )
    block = forms.BooleanField(label=_("Block them as well"), required=False)
