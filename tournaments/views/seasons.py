"""Leagues and season races."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from common.forms import refusals_on
from tournaments.models import Race
from tournaments.season_forms import LeagueForm, RaceForm
from tournaments.services import leagues, races

from .parts import LeagueParts


@login_required
def new_league(request: HttpRequest, slug: str) -> HttpResponse:
    club = clubs.require_directed(slug, signed_in_player(request))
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
    context = {
        "league": league,
        "seasons": seasons,
        "season": season,
        "parts": LeagueParts(league),
        "deadline": divisions[0].deadline,
        "directs": season == seasons[-1] and clubs.directs(league.club, me),
        "is_open": any(division.is_open for division in divisions),
        "is_late": any(division.is_open and division.is_past_deadline for division in divisions),
        "is_over": all(division.finished_at for division in divisions),
    }
    return render(request, "tournaments/league.html", context)


@login_required
def race_form(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    director = signed_in_player(request)
    club = clubs.require_directed(slug, director)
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
