"""What is a club's rather than one event's: leagues, races, guests, imports, the calendar."""

from base64 import b64encode
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.services import branding, player_of, signed_in_player
from clubs import services as clubs
from clubs.models import Club
from common.errors import Conflict, Invalid
from common.forms import refusals_on
from common.links import share_url
from games.models import Result
from ratings.queries import rating_of
from tournaments import queries, services
from tournaments.forms import LeagueForm, RaceForm
from tournaments.models import Race
from tournaments.presenting import Draw, exports, layouts
from tournaments.services import disbanding, guests, imports, leagues, races


def _directed(request: HttpRequest, slug: str) -> Club:
    return clubs.require_directed(slug, signed_in_player(request))


@login_required
def new_league(request: HttpRequest, slug: str) -> HttpResponse:
    club = _directed(request, slug)
    form = LeagueForm(request.POST or None, club)
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                leagues.create_league(signed_in_player(request), club, **form.cleaned_data)
            )
    return render(request, "tournaments/league_form.html", {"club": club, "form": form})


def league(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    league = leagues.find_league(pk, me)
    seasons = sorted(set(league.divisions.values_list("season", flat=True)))
    season = next((n for n in seasons if str(n) == request.GET.get("season")), seasons[-1])
    divisions = leagues.divisions_of(league, season)
    fates = {
        player.pk: number
        for number, players in enumerate(leagues.next_divisions(league, divisions), 1)
        for player in players
    }
    shown = []
    for division in divisions:
        draw = Draw(division)
        table = layouts.overall(draw)
        moves = {
            e.pk: fates.get(e.player_id, division.division) - division.division for e in draw.field
        }
        rows = [(row, moves[row.entry.pk]) for row in table.rows] if table else []
        shown.append({"tournament": division, "field": draw.field, "rows": rows})
    context = {
        "league": league,
        "seasons": seasons,
        "season": season,
        "divisions": shown,
        "deadline": divisions[0].deadline,
        "directs": season == seasons[-1] and clubs.directs(league.club, me),
        "is_open": any(division.is_open for division in divisions),
        "is_over": all(division.finished_at for division in divisions),
    }
    return render(request, "tournaments/league.html", context)


@login_required
def race_form(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    director, club = signed_in_player(request), _directed(request, slug)
    today = timezone.localdate()
    new_year = Race(
        club=club, starts_on=today.replace(month=1, day=1), ends_on=today.replace(month=12, day=31)
    )
    race = new_year if pk is None else races.find_race(pk, director)
    form = RaceForm(request.POST or None, instance=race)
    if form.is_valid():
        with refusals_on(form):
            return redirect(races.save_race(director, race, **form.cleaned_data))
    return render(request, "tournaments/race_form.html", {"club": club, "form": form})


def race(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    race = races.find_race(pk, me)
    context = {
        "race": race,
        "rows": races.race_table(race),
        "directs": clubs.directs(race.club, me),
    }
    return render(request, "tournaments/race.html", context)


def guest(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    member = guests.find_guest(pk, me)
    results = Result.objects.filter(current_for__seats__player=pk).exclude(winner=None)
    claims = member.club.claims.filter(guest=pk).select_related("player")
    context = {
        "guest": member.player,
        "club": member.club,
        "rating": rating_of(member.player, member.club),
        "places": queries.places_of(member.player, me),
        "results": results.select_related("winner", "loser", "match").order_by("-played_at", "-id")[
            :100
        ],
        "directs": clubs.directs(member.club, me),
        "claims": claims,
        "claimed": any(claim.player == me for claim in claims),
    }
    return render(request, "tournaments/guest.html", context)


@login_required
def import_sheet(request: HttpRequest, kind: str, slug: str = "", pk: str = "") -> HttpResponse:
    """Choose a file, see what it would do, answer any questions, and only then store it."""
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director) if pk else None
    club = _directed(request, tournament.club.slug if tournament else slug)
    context = {
        "club": club,
        "kind": kind,
        "back": tournament or club,
        "text": request.POST.get("text", ""),
    }
    if request.method == "POST":
        answers = {
            k.removeprefix("answer:"): request.POST.get(k, "")
            for k in request.POST
            if k.startswith("answer:")
        }
        try:
            source = _source(request)
            order = imports.Order(source, answers, "store" in request.POST, skip_bad_rows=True)
            plan = imports.run(kind, director, club, order, tournament)
        except (Invalid, Conflict) as refusal:
            return render(request, "tournaments/import.html", context | {"error": refusal.detail})
        if plan.stored:
            messages.success(request, _added(kind, plan.added))
            return redirect(tournament or club)
        file = b64encode(source).decode() if isinstance(source, bytes) else ""
        context |= {"plan": plan, "file": file, "answers": answers}
    return render(request, "tournaments/import.html", context)


def _added(kind: str, count: int) -> str:
    if kind == "results":
        text = ngettext("%(count)s result was added.", "%(count)s results were added.", count)
    else:
        text = ngettext("%(count)s player was added.", "%(count)s players were added.", count)
    return text % {"count": count}


def _source(request: HttpRequest) -> bytes | str:
    if upload := request.FILES.get("upload"):
        return bytes(upload.read(imports.LARGEST_FILE + 1))
    return imports.decoded(request.POST.get("file", "")) or request.POST.get("text", "")


@require_POST
@login_required
def delete_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = _directed(request, slug)
    try:
        disbanding.delete_club(signed_in_player(request), club)
    except Conflict as refusal:
        messages.error(request, refusal.detail)
        return redirect("clubs:edit", slug)
    messages.success(request, _("%(name)s has been deleted.") % {"name": club})
    return redirect("clubs:list")


def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    """A calendar program cannot sign in, so a member's link to a private club's carries a key."""
    reader = clubs.feed_reader(slug, request.GET.get("key", "")) or player_of(request)
    club = clubs.require_club(slug, reader)
    events = club.tournaments.exclude(finished_at__lt=timezone.now() - timedelta(days=90))
    feed = exports.calendar(
        f"{club} · {branding().name}", events, lambda path: share_url(request, path)
    )
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")
