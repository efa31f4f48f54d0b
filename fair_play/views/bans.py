from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.services import require_player, signed_in_player
from clubs import services as clubs
from common.errors import Forbidden, Invalid, NotFound
from common.paging import page_of
from fair_play import banning
from fair_play.forms import BanForm


@login_required
def bans(request: HttpRequest, slug: str) -> HttpResponse:
    me = signed_in_player(request)
    club = clubs.require_directed(slug, me)
    form = BanForm(request.POST or None, initial={"player": request.GET.get("player", "")})
    if form.is_valid():
        act = clubs.lift_ban if "lift" in request.POST else banning.ban
        try:
            act(me, club, require_player(form.cleaned_data["player"]))
        except (Forbidden, Invalid, NotFound) as refusal:
            form.add_error("player", refusal.detail)
        else:
            return redirect(request.path)
    context = {
        "club": club,
        "membership": clubs.membership_of(club, me),
        "form": form,
        "page": page_of(banning.banned_from(club), request.GET.get("page"), 100),
    }
    return render(request, "fair_play/bans.html", context)
