from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import player_of, signed_in_player
from activity import services as activity
from clubs import services
from clubs.forms import NewPostForm, PostForm
from clubs.services import news
from common.forms import refusals_on
from common.paging import page_of


def _context(request: HttpRequest, slug: str) -> dict[str, Any]:
    me = player_of(request)
    club = services.require_club(slug, me)
    return {"club": club, "membership": services.membership_of(club, me)}


def posts(request: HttpRequest, slug: str) -> HttpResponse:
    context = _context(request, slug)
    page = page_of(context["club"].news.select_related("author"), request.GET.get("page"), 10)
    if (me := player_of(request)) and page.items:
        activity.mark_read(me, *(each.topic for each in page.items))
    return render(request, "clubs/news.html", context | {"page": page})


def post(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    context = _context(request, slug)
    found = news.find_post(context["club"], pk)
    if me := player_of(request):
        activity.mark_read(me, found.topic)
    return render(request, "clubs/news_post.html", context | {"post": found})


@login_required
def new(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = services.require_directed(slug, director)
    form = NewPostForm(club, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(news.post_news(director, club, **form.cleaned_data))
    return render(request, "clubs/news_form.html", {"club": club, "form": form})


@login_required
def edit(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    director = signed_in_player(request)
    found = news.find_post(services.require_directed(slug, director), pk)
    form = PostForm(request.POST or None, initial={"title": found.title, "text": found.text})
    if form.is_valid():
        news.edit_post(director, found, **form.cleaned_data)
        return redirect(found)
    context = {"club": found.club, "post": found, "form": form}
    return render(request, "clubs/news_form.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    director = signed_in_player(request)
    news.delete_post(director, news.find_post(services.require_club(slug, director), pk))
    messages.success(request, _("The post has been deleted."))
    return redirect("clubs:news", slug)
