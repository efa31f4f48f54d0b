"""Signing up, in and out, and passwords."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import services
from accounts.forms import PASSWORD_CHECKS, SignInForm, SignUpForm
from accounts.models import User
from accounts.names import login_key
from common.errors import NotFound
from common.forms import refusals_on
from common.limits import Limit, address_of

SIGN_UPS = Limit("sign-ups", 120, 3600)
SIGN_INS_BY_ADDRESS = Limit("sign-ins", 300, 300)
SIGN_INS_BY_NAME = Limit("sign-ins-by-name", 10, 300)
RESETS = Limit("resets", 20, 3600)


def sign_up(request: HttpRequest) -> HttpResponse:
    following = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(following, {request.get_host()}):
        following = "/"
    if not request.user.is_authenticated and not _is_invited(request):
        return render(request, "accounts/by_invitation.html", status=403)
    form = SignUpForm(request.POST or None)
    if request.user.is_authenticated or _sign_up(request, form):
        return redirect(following)
    return render(request, "accounts/sign_up.html", {"form": form})


def _is_invited(request: HttpRequest) -> bool:
    """The session remembers an invitation, so that its holder can look around first."""
    given = request.GET.get("invitation", "")
    if given and services.is_invited(given):
        request.session["invitation"] = given
    return services.is_invited(request.session.get("invitation", ""))


def setup(request: HttpRequest, token: str) -> HttpResponse:
    """Make the first administrator: a new account, or the one that is signed in."""
    if not services.setup_link_is_open(request.path):
        raise NotFound(_("This link has been used, or was never right."))
    form = SignUpForm(request.POST or None)
    if request.method == "POST" and (request.user.is_authenticated or _sign_up(request, form)):
        services.make_first_administrator(services.signed_in_user(request))
        messages.success(request, _("You are this site's administrator."))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


def _sign_up(request: HttpRequest, form: SignUpForm) -> bool:
    if form.is_valid():
        with refusals_on(form, "username"):
            SIGN_UPS.count(address_of(request))
            data = form.cleaned_data
            login(request, services.sign_up(data["username"], data["password"], data["email"]).user)
            return True
    return False


class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        address = address_of(request)
        SIGN_INS_BY_ADDRESS.count(address)
        # With the address in the key, a stranger's guesses cannot lock the owner out.
        SIGN_INS_BY_NAME.count((address, login_key(request.POST.get("username", "").strip())))
        return super().post(request, *args, **kwargs)


class SignOut(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        user_id = request.user.pk
        response = super().post(request, *args, **kwargs)
        if user_id:
            services.recheck_sockets(user_id)
        return response


class NewPassword(SuccessMessageMixin[Any]):
    """A new password ends the account's other logins and its tokens, and so their sockets."""

    success_message = _("Your password has been changed.")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        user: User = form.user
        services.shut_out_others(user)
        return response


class ChangePassword(NewPassword, auth.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:settings")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        PASSWORD_CHECKS.count(request.user.pk)
        return super().post(request, *args, **kwargs)


class ConfirmReset(NewPassword, auth.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    post_reset_login = True
    success_url = reverse_lazy("home")


class AskForReset(auth.PasswordResetView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = _("If an account has that address, a link is on its way to it.")

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_ENABLED:
            return redirect("accounts:reset")
        RESETS.count(address_of(self.request))
        site = urlsplit(settings.SITE_URL)
        brand = services.branding()
        form.save(
            from_email=brand.sender,
            extra_email_context={"brand": brand},
            domain_override=site.netloc or "localhost",
            use_https=site.scheme == "https",
            subject_template_name="accounts/mail/reset_subject.txt",
            email_template_name="accounts/mail/reset.txt",
        )
        messages.success(self.request, self.success_message)
        return redirect(self.success_url)
