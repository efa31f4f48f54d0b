from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import presence
from accounts import services as accounts
from common.forms import refusals_on
from games import queries, services
from games.dice_statistics import statistics
from games.forms import ChallengeForm
from games.models import Match


def to_the_board(match: Match) -> HttpResponse:
    """Send a player to a match that they have just agreed to. Its page sends `ready` for them."""
    return redirect(f"{match.get_absolute_url()}?ready=1")


@login_required
def challenge(request: HttpRequest) -> HttpResponse:
    player = accounts.signed_in_player(request)
    named = {key: value for key in ("opponent", "club") if (value := request.GET.get(key))}
    form = ChallengeForm(request.POST or None, player, initial=named and named | {"who": "named"})
    if form.is_valid():
        with refusals_on(form):
            if opponent := form.cleaned_data["opponent"]:
                club = form.cleaned_data["club"]
                return to_the_board(services.challenge(player, opponent, club=club, **form.terms))
            listed = form.cleaned_data["who"] == "lobby"
            return redirect(services.open_challenge(player, listed=listed, **form.terms))
    online = presence.online().exclude(pk=player.pk).order_by("key")[:200]
    return render(request, "games/challenge.html", {"form": form, "online": online})


def open_challenge(request: HttpRequest, id: str) -> HttpResponse:
    player = accounts.player_of(request)
    offer = queries.find_open_challenge(id, player)
    return render(request, "games/open_challenge.html", {"offer": offer})


@require_POST
@login_required
def accept(request: HttpRequest, id: str) -> HttpResponse:
    return to_the_board(services.accept_open_challenge(accounts.signed_in_player(request), id))


@require_POST
@login_required
def withdraw(request: HttpRequest, id: str) -> HttpResponse:
    services.withdraw_open_challenge(accounts.signed_in_player(request), id)
    return redirect("lobby")


def dice(request: HttpRequest, name: str | None = None) -> HttpResponse:
    player = accounts.require_player(name) if name else None
    return render(request, "games/dice.html", {"player": player, "dice": statistics(player)})
