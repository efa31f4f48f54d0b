"""Where a director sets up chat groups and webhooks, and reads their log."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services import signed_in_player
from clubs import services
from clubs.forms import WebhookForm
from clubs.services import webhooks
from common.errors import Invalid
from common.forms import refusals_on
from common.paging import page_of

# The session says whose secret is to be shown, so that reloading the page adds nothing.
_JUST_ADDED = "new_webhook"


@never_cache
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = services.require_directed(slug, director)
    form = WebhookForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            added = webhooks.add_webhook(director, club, **form.cleaned_data)
            request.session[_JUST_ADDED] = added.pk
            messages.success(request, _("Added. Press Test to see that it works."))
            return redirect(request.path)
    listed, just_added = list(club.webhooks.all()), request.session.pop(_JUST_ADDED, None)
    signed = (each for each in listed if each.kind == each.Kind.WEBHOOK)
    context = {
        "club": club,
        "membership": services.membership_of(club, director),
        "form": form,
        "webhooks": listed,
        "secret": next((each.secret for each in signed if each.pk == just_added), ""),
        "page": page_of(webhooks.delivery_log(listed), request.GET.get("page"), 25),
    }
    return render(request, "clubs/webhooks.html", context)


@require_POST
@login_required
def change(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    director = signed_in_player(request)
    club = services.require_directed(slug, director)
    actions = {
        "test": webhooks.send_test,
        "retry": webhooks.retry,
        "remove": webhooks.remove_webhook,
    }
    if (action := actions.get(request.POST.get("do", ""))) is None:
        raise Invalid(_("Choose one of the buttons on the page."))
    action(director, club, pk)
    return redirect("clubs:webhooks", slug)
