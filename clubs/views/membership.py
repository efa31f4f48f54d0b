from dataclasses import replace
from operator import itemgetter
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Prefetch
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import (
    find_player,
    player_of,
    require_administrator,
    signed_in_player,
    signed_in_user,
)
from clubs import services
from clubs.forms import ClubForm, LogoForm, NewMemberForm, OwnerForm
from clubs.models import Club, Membership
from common.errors import Conflict, Invalid
from common.forms import refusals_on
from common.paging import page_of
from common.sorting import in_order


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
        club = services.create_club(signed_in_player(request), **form.cleaned_data)
        _explain_joining(request, club, form)
        return redirect(club)
    return render(request, "clubs/form.html", {"form": form})


@login_required
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = services.require_directed(slug, director)
    form = ClubForm(request.POST or None, initial=model_to_dict(club))
    logo = LogoForm(request.POST or None, request.FILES or None)
    if form.is_valid() and logo.is_valid():
        services.edit_club(director, club, **form.changes)
        if logo.has_changed():
            services.set_logo(director, club, logo.cleaned_data["logo"])
        _explain_joining(request, club, form)
        return redirect(club)
    is_owner = club.memberships.filter(player=director, role=Membership.Role.OWNER).exists()
    context = {"form": form, "logo": logo, "club": club, "is_owner": is_owner}
    return render(request, "clubs/form.html", context)


@require_POST
@login_required
def remove_logo(request: HttpRequest, slug: str) -> HttpResponse:
    player = signed_in_player(request)
    club = services.find_joinable_club(slug, player)
    services.set_logo(player, club, None)
    return redirect(club)


def _explain_joining(request: HttpRequest, club: Club, form: ClubForm) -> None:
    if club.private and form.cleaned_data["joining"] == Club.Joining.OPEN:
        line = _("The club is private, so people join by asking, or by the link under Members.")
        messages.info(request, line)


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    player, invitation = player_of(request), request.POST.get("invitation", "")
    club = services.find_joinable_club(slug, player, invitation)
    if player is None:
        query = f"?{urlencode({'invitation': invitation})}" if invitation else ""
        return redirect_to_login(club.get_absolute_url() + query)
    services.join(club, player, invitation)
    return redirect(club)


@require_POST
@login_required
def replace_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    services.replace_invitation(director, services.require_directed(slug, director))
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return redirect("clubs:members", slug)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    player = signed_in_player(request)
    club = services.find_joinable_club(slug, player)
    if "application" in request.POST:
        services.drop_application(club, player)
    else:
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
    names = in_order(club.memberships.values_list("pk", "player__name"), itemgetter(1))
    page = page_of([pk for pk, __ in names], request.GET.get("page"), 200)
    found = club.memberships.select_related("player").in_bulk(page.items)
    context = {
        "club": club,
        "membership": services.membership_of(club, me),
        "page": replace(page, items=[found[pk] for pk in page.items if pk in found]),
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
    elif change == "refuse":
        services.refuse(actor, club, player)
    elif change == "remove":
        link = club.invitation
        services.remove(actor, club, player)
        if club.invitation != link and club.joining != Club.Joining.OPEN:
            line = _("%(name)s has been removed, and the club has a new link to join by.")
            messages.success(request, line % {"name": player})
    else:
        raise Invalid(_("Choose a role, or to admit or remove the player."))
    return redirect("clubs:members", slug)


def ownerless(request: HttpRequest) -> HttpResponse:
    """Where an administrator gives an owner to a club that has lost its own."""
    administrator = require_administrator(signed_in_user(request))
    leaders = Membership.objects.exclude(role=Membership.Role.MEMBER).select_related("player__user")
    waiting = Club.objects.without_owner().prefetch_related(
        Prefetch("memberships", leaders.order_by("-role", "id"), to_attr="leaders")
    )
    posted = {request.POST.get("club"): request.POST}
    forms = {club: OwnerForm(posted.get(club.slug), auto_id=f"{club.slug}-%s") for club in waiting}
    if request.method == "POST" and not any(form.is_bound for form in forms.values()):
        raise Conflict(_("That club has an owner."))
    for club, form in forms.items():
        if form.is_valid():
            with refusals_on(form, "player"):
                player = find_player(form.cleaned_data["player"])
                if player is None:
                    raise Invalid(_("No account has that name."))
                services.appoint_owner(administrator, club, player)
                words = {"name": player, "club": club}
                messages.success(request, _("%(name)s now owns %(club)s.") % words)
                return redirect(request.path)
    return render(request, "clubs/ownerless.html", {"forms": forms.items()})
