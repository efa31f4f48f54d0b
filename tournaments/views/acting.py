"""One view for every action: run it, or show its consequences, or say why not."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework.exceptions import ValidationError
from rest_framework.fields import IntegerField

from accounts.models import Player
from accounts.services import find_player, player_of
from clubs import services as clubs
from clubs.models import Membership
from common.api import sentence
from common.errors import Conflict, Invalid, NotFound
from common.versions import version_of
from games.models import Match
from tournaments import services
from tournaments.actions import Action, Subject
from tournaments.models import Claim, Entry, League, LogLine, Pairing, Race, Tournament
from tournaments.names import written_score

from .repairs import BOTH, PLAY_OFF_PLACES, TYPED


def action_view(subject: Subject) -> Callable[..., HttpResponse]:
    @require_POST
    def act(request: HttpRequest, pk: Any, name: str) -> HttpResponse:
        actor = player_of(request)
        thing = subject.find(pk, actor)
        if name not in subject.actions:
            raise NotFound(_("There is no such page."))
        back = _back(request, thing)
        if actor is None:
            return redirect_to_login(back)
        typed = {key: value for key, value in request.POST.items() if key != "csrfmiddlewaretoken"}
        tournament = getattr(thing, "tournament", thing)
        latest = _latest_line(tournament)
        try:
            made = _run(subject.actions[name], actor, thing, typed)
        except services.Consequences as consequences:
            typed = {key: value for key, value in typed.items() if key != "confirm"}
            typed["listed"] = version_of(consequences.lines)
            context = {"lines": consequences.lines, "typed": typed, "back": back}
            return render(request, "tournaments/confirm.html", context)
        except (Invalid, Conflict, NotFound, ValidationError) as refusal:
            messages.error(request, sentence(refusal.detail))
            request.session[TYPED] = typed | {"url": request.path}
            return redirect(back)
        if (line := _latest_line(tournament)) and line != latest and name != "start":
            messages.success(request, line.text)
        elif name == "result" and clubs.directs(tournament.club, actor):
            messages.success(request, _recorded(thing, request.POST["winner"]))
        return redirect(made if isinstance(made, Match) else _onward(request, thing, name, back))

    return act


def _run(action: Action, actor: Player, thing: Any, typed: dict[str, Any]) -> Any:
    """A confirmation covers the consequences that its page listed, and no others."""
    body = _body(thing, typed)
    if "listed" in typed:
        try:
            return action.run(actor, thing, body | {"confirm": False})
        except services.Consequences as consequences:
            if version_of(consequences.lines) != typed["listed"]:
                raise
    return action.run(actor, thing, body)


def _recorded(pairing: Pairing, winner: str) -> str:
    leg = pairing.legs.exclude(receipt=None).last()
    words = {"pairing": pairing, "name": winner, "score": written_score(leg.score if leg else None)}
    if words["score"]:
        return _("%(pairing)s: %(name)s won %(score)s.") % words
    return _("%(pairing)s: %(name)s won.") % words


def _latest_line(tournament: Any) -> LogLine | None:
    return tournament.log.first() if isinstance(tournament, Tournament) else None


def _back(request: HttpRequest, thing: Any) -> str:
    wanted = request.POST.get("back", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
        return wanted
    if isinstance(thing, Membership):
        return reverse("tournaments:guest", args=[thing.player_id])
    return str((thing.club if isinstance(thing, Claim) else thing).get_absolute_url())


def _onward(request: HttpRequest, thing: Any, name: str, back: str) -> str:
    """A director goes back to the console, where the next thing to do is."""
    if isinstance(thing, League | Race) and name == "remove":
        messages.success(request, _("%(name)s has been deleted.") % {"name": thing})
        return thing.club.get_absolute_url()
    tournament = thing.tournament if isinstance(thing, Entry | Pairing) else thing
    if isinstance(tournament, Tournament) and clubs.directs(tournament.club, player_of(request)):
        started_in_a_room = name == "start" and not tournament.is_online
        if started_in_a_room or (thing is not tournament and "back" not in request.POST):
            return reverse("tournaments:console", args=[tournament.pk])
    return back


def _body(thing: Any, typed: dict[str, Any]) -> dict[str, Any]:
    """What people type, as the API would have it."""
    body = {key: value for key, value in typed.items() if value not in ("", BOTH)}
    if order := [body[key] for key in PLAY_OFF_PLACES if key in body]:
        body["players"] = order
    if "who" in body:
        body |= newcomer(getattr(thing, "tournament", thing), body["who"], "as_guest" in body)
    if "loser_points" in body and isinstance(thing, Pairing):
        body["score"] = [thing.length, body["loser_points"]]
    if "minutes" in body:
        body["seconds"] = 60 * IntegerField(min_value=1).run_validation(body["minutes"])
    return body


def newcomer(tournament: Tournament, name: str, as_guest: bool) -> dict[str, str]:
    """Whom a director means by a name: a member first, then any account, then in a room a guest."""
    members = [] if as_guest else clubs.members_named(tournament.club, name)
    if members:
        return {"guest" if members[0].player.is_guest else "player": members[0].player.name}
    if as_guest or not (tournament.is_online or find_player(name)):
        return {"guest": name}
    return {"player": name}
