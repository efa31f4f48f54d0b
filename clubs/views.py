from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.db.models.functions import Lower
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import find_player, player_of, signed_in_player
from clubs import services
from clubs.forms import ClubForm, NewMemberForm
from clubs.models import Club, Membership
from common.errors import Invalid
from common.forms import refusals_on
from common.paging import page_of


def clubs(request: HttpRequest) -> HttpResponse:
    listed = (
        Club.objects.visible_to(player_of(request))
        .annotate(size=Count("memberships"))
        .order_by("-size", "name")
    )
    return render(
        request, "clubs/list.html", {"page": page_of(listed, request.GET.get("page"), 48)}
    )


@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None)
    if form.is_valid():
        return redirect(services.create_club(signed_in_player(request), **form.cleaned_data))
    return render(request, "clubs/form.html", {"form": form})


@login_required
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = services.require_directed(slug, director)
    form = ClubForm(request.POST or None, initial=model_to_dict(club))
    if form.is_valid():
        services.edit_club(director, club, **form.cleaned_data)
        return redirect(club)
    is_owner = club.memberships.filter(player=director, role=Membership.Role.OWNER).exists()
    return render(request, "clubs/form.html", {"form": form, "club": club, "is_owner": is_owner})


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    club = services.require_door(slug, player)
    if player is None:
        return redirect_to_login(club.get_absolute_url())
    services.join(club, player)
    return redirect(club)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    player = signed_in_player(request)
    club = services.require_door(slug, player)
    services.leave(club, player)
    return redirect("clubs:list" if club.private else club)


def members(request: HttpRequest, slug: str) -> HttpResponse:
    me = player_of(request)
    club = services.require_club(slug, me)
    form = NewMemberForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "player"):
            director, name = signed_in_player(request), form.cleaned_data["player"]
            services.require_director(club, director)
            if "as_guest" in request.POST:
                services.guest_named(club, name)
            elif player := find_player(name):
                services.invite(director, club, player)
            else:
                raise Invalid(_("No account has that name. Add them as a guest?"))
            return redirect(request.path)
    listed = club.memberships.select_related("player").order_by(Lower("player__name"))
    context = {
        "club": club,
        "membership": services.membership_of(club, me),
        "page": page_of(listed, request.GET.get("page"), 200),
        "applications": club.applications.select_related("player"),
        "form": form,
    }
    return render(request, "clubs/members.html", context)


@require_POST
@login_required
def change_member(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    actor, change = signed_in_player(request), request.POST.get("change", "")
    club = services.require_club(slug, actor)
    player = services.require_member(club, pk)
    if change in Membership.Role.values:
        services.set_role(actor, club, player, change)
    elif change == "admit":
        services.invite(actor, club, player)
    elif change == "remove":
        services.remove(actor, club, player)
    else:
        raise Invalid(_("Choose a role, or to admit or remove the player."))
    return redirect("clubs:members", slug)
