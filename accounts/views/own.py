"""A player's own pages: settings, their profile and tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from accounts import services
from accounts.authentication import READ_ONLY_PREFIX
from accounts.forms import BoardForm, ContactForm, ProfileForm
from common.forms import refusals_on
from common.submissions import acts_without_redirect


@login_required
def settings(request: HttpRequest) -> HttpResponse:
    user = services.signed_in_user(request)
    saved = services.preferences_of(user.player)
    posted = {request.POST.get("form"): request.POST}
    contact = ContactForm(user, posted.get("contact"), initial={**saved, "email": user.email})
    board = BoardForm(posted.get("board"), initial=saved)
    for form in (contact, board):
        if form.is_valid():
            changes = dict(form.cleaned_data)
            changes.pop("password", None)
            if "email" in changes:
                services.set_email(user, changes.pop("email"))
            services.set_preferences(user.player, **changes)
            messages.success(request, _("Saved."))
            return redirect("accounts:settings")
    blocks = user.player.blocks.select_related("blocked")
    context = {"contact": contact, "board": board, "blocks": blocks}
    return render(request, "accounts/settings.html", context)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    me = services.signed_in_player(request)
    posted = request.POST if request.method == "POST" else None
    form = ProfileForm(
        posted, request.FILES or None, initial=model_to_dict(services.profile_of(me))
    )
    if form.is_valid():
        with refusals_on(form, "picture"):
            services.edit_profile(me, **form.changes)
            return redirect(me)
    return render(request, "accounts/profile.html", {"form": form})


@never_cache
@login_required
@acts_without_redirect
def tokens(request: HttpRequest) -> HttpResponse:
    user = services.signed_in_user(request)
    if revoked := request.POST.get("revoke"):
        services.revoke_token(user, revoked)
        messages.success(request, _("That token no longer works."))
        return redirect("accounts:tokens")
    new = None
    if request.method == "POST":
        new = services.create_token(user.player, read_only="read_only" in request.POST)
    held = AuthToken.objects.filter(user=user).order_by("-created")
    context = {"new": new, "tokens": held, "read_only_prefix": READ_ONLY_PREFIX}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def mark_as_bot(request: HttpRequest) -> HttpResponse:
    services.mark_as_bot(services.signed_in_player(request), "undo" not in request.POST)
    messages.success(request, _("Saved."))
    return redirect("accounts:tokens")
