from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.services import require_player, signed_in_player
from common.paging import page_of
from players import people
from ratings.queries import ratings_of


@login_required
def following(request: HttpRequest) -> HttpResponse:
    page = page_of(people.followed_by(signed_in_player(request)), request.GET.get("page"), 50)
    ratings = ratings_of(page.items)
    rows = [(player, ratings[player.pk]) for player in page.items]
    return render(request, "players/following.html", {"page": page, "rows": rows})


@require_POST
@login_required
def follow(request: HttpRequest, name: str) -> HttpResponse:
    player, other = signed_in_player(request), require_player(name)
    if "undo" in request.POST:
        people.unfollow(player, other)
    else:
        people.follow(player, other)
    return redirect(other)
