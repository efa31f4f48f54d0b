from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.services import preferences_of, signed_in_player
from activity import choices, devices, services
from activity.categories import Category, Channels
from common.paging import page_of


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    page = page_of(player.notifications.in_inbox().for_wording(), request.GET.get("page"), 50)
    services.mark_read(player)
    return render(request, "activity/inbox.html", {"page": page})


@login_required
def notification_settings(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    offered = [name for name in Channels._fields if name != "mail" or settings.EMAIL_ENABLED]
    if request.method == "POST":
        for device in player.devices.all():
            if str(device.pk) == request.POST.get("forget"):
                devices.unsubscribe(player, device.pk)
        if "forget" not in request.POST:
            ticked = {
                category: {name: category in request.POST.getlist(name) for name in offered}
                for category in Category.values
            }
            choices.choose(player, ticked)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context = {
        "rows": [(Category(name), row) for name, row in choices.choices_of(player).items()],
        "mail_is_on": preferences_of(player)["email_notifications"],
        "devices": player.devices.order_by("id"),
        "push_key": devices.public_key(),
    }
    return render(request, "activity/settings.html", context)


# By RFC 8058 a mail program posts here with no cookie. The signed link is the only proof.
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player, category = choices.unsubscriber(token)
    if request.method == "POST" and "only" in request.POST:
        choices.choose(player, {category: {"mail": False}})
    elif request.method == "POST":
        choices.stop_mail(player)
    context = {
        "player": player,
        "category": category.label,
        "gets_any": preferences_of(player)["email_notifications"],
        "gets_these": choices.choices_of(player)[category].mail,
    }
    return render(request, "activity/unsubscribe.html", context)


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, and at an address that no upgrade changes, as browsers require."""
    script = settings.ASSETS_DIR / "static" / "js" / "service-worker.js"
    return HttpResponse(script.read_bytes(), "text/javascript; charset=utf-8")
