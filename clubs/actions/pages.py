"""One view for every action: run it, or show its consequences, or say why not."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework.exceptions import ValidationError

from accounts.services import player_of
from common.api import sentence
from common.errors import Conflict, Consequences, Invalid, NotFound
from common.versions import version_of

from .table import Action, Subject

_REFUSED = "actions.refused"


def action_page(subject: Subject) -> URLPattern:
    @require_POST
    def act(request: HttpRequest, pk: Any, name: str) -> HttpResponse:
        actor = player_of(request)
        thing = subject.find(pk, actor)
        if name not in subject.actions:
            raise NotFound(_("There is no such page."))
        wanted = request.POST.get("back", "")
        is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        back = wanted if is_ours else subject.page(thing)
        if actor is None:
            return redirect_to_login(back)
        action = subject.actions[name](actor, thing)
        typed = {key: request.POST[key] for key in request.POST if key != "csrfmiddlewaretoken"}
        try:
            _perform(action, typed)
        except Consequences as consequences:
            typed.pop("confirm", None)
            typed["listed"] = version_of(consequences.lines)
            context = {"lines": consequences.lines, "typed": typed, "back": back}
            return render(request, "clubs/confirm.html", context)
        except (Invalid, Conflict, NotFound, ValidationError) as refusal:
            messages.error(request, sentence(refusal.detail))
            request.session[_REFUSED] = typed | {"url": request.path}
            return redirect(back)
        if action.message:
            messages.success(request, action.message)
        return redirect(action.onward or (not is_ours and subject.onward(thing, actor)) or back)

    return path(f"{subject.path}do/<slug:name>/", act, name=f"{subject.name}_action")


def refused_form(request: HttpRequest) -> dict[str, str]:
    """What was typed into a form that has just been refused, and under `url` its address."""
    return {} if "X-Live-Update" in request.headers else request.session.pop(_REFUSED, {})


def _perform(action: Action[Any], typed: dict[str, str]) -> None:
    """A confirmation covers the consequences that its page listed, and no others."""
    given = {key: value for key, value in typed.items() if value}
    body: dict[str, Any] = {}
    for name, field in action.all_fields().items():
        body |= field.from_form(name, given, action)
    if "listed" in typed:
        try:
            return action.perform(body | {"confirm": False})
        except Consequences as consequences:
            if version_of(consequences.lines) != typed["listed"]:
                raise
    return action.perform(body)
