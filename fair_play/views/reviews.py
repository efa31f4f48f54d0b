"""The reviews, and what their readers can do."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services import require_player, signed_in_player, signed_in_user
from analysis import honesty
from clubs.services import require_director
from common.errors import Consequences
from common.forms import refusals_on
from common.paging import page_of
from fair_play import complaints, reviews, striking
from fair_play.forms import StrikeForm
from players import downloads
from players.views.history import DOWNLOADS, download
from tournaments.services import find_tournament
from tournaments.views.event import event_context

_TERMS = {"rare": honesty.RARE, "usual_from": honesty.USUAL_FROM}


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "fair_play/about.html")


@never_cache
@login_required
def event(request: HttpRequest, pk: str) -> HttpResponse:
    me = signed_in_player(request)
    tournament = find_tournament(pk, me)
    context = {
        **_TERMS,
        **event_context(request, tournament),
        "page": page_of(reviews.review_event(me, tournament), request.GET.get("page"), 50),
        "awaited": reviews.awaiting_review(tournament),
        "complaints": complaints.complaints_in(me, tournament)[:50],
    }
    return render(request, "fair_play/event.html", context)


@require_POST
@login_required
def close_complaint(request: HttpRequest, pk: str, id: int) -> HttpResponse:
    me = signed_in_player(request)
    complaints.close_complaint(me, find_tournament(pk, me), id)
    return redirect("fair_play:event", pk)


def match_files(request: HttpRequest, pk: str) -> StreamingHttpResponse:
    me = signed_in_player(request)
    tournament = find_tournament(pk, me)
    require_director(tournament.club, me)
    DOWNLOADS.count(request.user.pk)
    seats = downloads.with_moves(reviews.event_seats(tournament).filter(index=0))
    content = downloads.zip_bytes(seats.order_by("played_at"))
    return download(content, "application/zip", f"matches-{tournament.pk}.zip")


@never_cache
@login_required
def player(request: HttpRequest, name: str) -> HttpResponse:
    moderator, subject = signed_in_user(request), require_player(name)
    choices = reviews.LATEST_CHOICES
    latest = next((n for n in choices if str(n) == request.GET.get("latest")), choices[0])
    review = reviews.review_player(moderator, subject, latest)
    if "restore" in request.POST:
        striking.restore_wins(moderator, subject)
        messages.success(request, _("The wins count again."))
        return redirect(request.path)
    form, question = StrikeForm(request.POST or None), None
    if form.is_valid():
        with refusals_on(form):
            try:
                confirm = "confirm" in request.POST
                striking.strike_wins(moderator, subject, **form.cleaned_data, confirm=confirm)
            except Consequences as asked:
                question = asked.lines
            else:
                messages.success(request, _("The wins are struck off the ratings."))
                return redirect(request.path)
    context = {
        **_TERMS,
        "subject": subject,
        "review": review,
        "latest": latest,
        "choices": choices,
        "form": form,
        "question": question,
        "struck": striking.struck_wins(subject).count(),
    }
    return render(request, "fair_play/player.html", context)
