from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import require_player, signed_in_player
from clubs import services
from clubs.forms import ClubForm
from clubs.models import Club, Membership
from common.errors import Invalid
from common.paging import page_of


def clubs(request: HttpRequest) -> HttpResponse:
    listed = Club.objects.annotate(size=Count("memberships")).order_by("-size", "name")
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
    player, club = signed_in_player(request), services.require_club(slug)
    services.require_director(club, player)
    form = ClubForm(
        request.POST or None, initial={"name": club.name, "description": club.description}
    )
    if form.is_valid():
        services.edit_club(player, club, **form.cleaned_data)
        return redirect(club)
    return render(request, "clubs/form.html", {"form": form, "club": club})


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    club = services.require_club(slug)
    services.join(club, signed_in_player(request))
    return redirect(club)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    club = services.require_club(slug)
    services.leave(club, signed_in_player(request))
    return redirect(club)


@require_POST
@login_required
def set_role(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    club, role = services.require_club(slug), request.POST.get("role", "")
    if role not in Membership.Role.values:
        raise Invalid(_("Choose a role: owner, director or member."))
    services.set_role(signed_in_player(request), club, require_player(name), role)
    return redirect(club)
