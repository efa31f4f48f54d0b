"""Blocking, and the pages of moderators and administrators."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services as accounts
from accounts.models import User
from accounts.names import search_key
from common.errors import Forbidden, Invalid, NotFound
from common.paging import page_of
from moderation import services


@require_POST
@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    player, other = accounts.signed_in_player(request), accounts.require_player(name)
    if "undo" in request.POST:
        services.unblock(player, other)
        messages.success(request, _("%(name)s is no longer blocked.") % {"name": other})
    else:
        services.block(player, other)
        line = _(
            "%(name)s can no longer challenge or write to you, and you will not see their chat."
        )
        messages.success(request, line % {"name": other})
    return redirect(other)


def _moderator(request: HttpRequest) -> User:
    user = accounts.signed_in_user(request)
    if not user.is_staff:
        raise Forbidden(_("This page is for moderators."))
    return user


def people(request: HttpRequest) -> HttpResponse:
    _moderator(request)
    users = User.objects.select_related("player").order_by("-date_joined")
    if words := request.GET.get("q", "").replace("\0", "").strip():
        users = users.filter(player__search_key__contains=search_key(words))
    page = page_of(users, request.GET.get("page"), 50)
    return render(request, "moderation/people.html", {"page": page, "q": words})


@never_cache
def person(request: HttpRequest, name: str) -> HttpResponse:
    moderator, user = _moderator(request), accounts.require_player(name).user
    if user is None:
        raise NotFound(_("That player has no account."))
    reset_path = None
    if request.POST.get("do") == "reset":
        reset_path = accounts.password_reset_path(moderator, user)
    elif request.method == "POST":
        _moderate(moderator, user, request.POST.get("do", ""))
        messages.success(request, _("Done."))
        return redirect(request.path)
    about = services.complaints_for(moderator).filter(subject=user.player).order_by("-id")[:20]
    context = {"person": user, "reset_path": reset_path, "complaints": about}
    return render(request, "moderation/person.html", context)


def _moderate(moderator: User, user: User, order: str) -> None:
    match order.split():
        case ["mute", "0" | "1" | "7" | "365" as days]:
            services.mute(moderator, user, int(days))
        case ["suspend" | "reinstate" as word]:
            services.suspend(moderator, user, word == "suspend")
        case ["remove", "picture"]:
            services.remove_picture(moderator, user)
        case ["remove", "words"]:
            services.remove_words(moderator, user)
        case ["make", "player" | "moderator" | "administrator" as role]:
            services.set_role(moderator, user, role)
        case _:
            raise Invalid(_("Choose one of the buttons on the page."))


def complaints(request: HttpRequest) -> HttpResponse:
    waiting = services.complaints_for(_moderator(request)).filter(closed_by=None)
    page = page_of(waiting.order_by("id"), request.GET.get("page"), 50)
    return render(request, "moderation/complaints.html", {"page": page})


@require_POST
def close_complaint(request: HttpRequest, id: int) -> HttpResponse:
    services.close_complaint(_moderator(request), id)
    return redirect("moderation:complaints")
