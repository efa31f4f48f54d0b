"""Attaching an import's moves to a pairing, from the import's replay page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import signed_in_player
from common.errors import Conflict, Invalid, TooMany
from games.imports.queries import find_readable
from tournaments.services import attaching, find_pairing


@require_POST
@login_required
def attach(request: HttpRequest, id: str) -> HttpResponse:
    me, chosen = signed_in_player(request), request.POST.get("pairing", "")
    imported = find_readable(id, me)
    if not (chosen.isascii() and chosen.isdigit() and len(chosen) <= 18):
        raise Invalid(_("Choose a pairing."))
    pairing = find_pairing(int(chosen), me)
    try:
        attaching.attach_import(me, pairing, imported)
    except (Invalid, Conflict, TooMany) as refusal:
        messages.error(request, refusal.detail)
        return redirect("analysis:replay", id)
    return redirect(pairing)


@require_POST
@login_required
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    me = signed_in_player(request)
    pairing = find_pairing(pk, me)
    attaching.remove_moves(me, pairing)
    return redirect(pairing)
