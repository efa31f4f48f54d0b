from django.urls import path

from tournaments import actions

from . import club_views, serializers, views
from .base import action_routes

urlpatterns = [
    path("tournaments/", views.Tournaments.as_view()),
    path("tournaments/<slug:pk>/", views.OneTournament.as_view()),
    path("tournaments/<slug:pk>/entries/", views.Entries.as_view()),
    path("tournaments/<slug:pk>/entries/import/", club_views.Import.as_view(kind="entrants")),
    path("tournaments/<slug:pk>/log/", views.Log.as_view()),
    *(
        path(
            f"tournaments/<slug:pk>/{sheet}.csv",
            views.Spreadsheet.as_view(sheet=sheet),
            name=f"{sheet}_csv",
        )
        for sheet in ("standings", "results")
    ),
    path("pairings/<int:pk>/", views.OnePairing.as_view()),
    path("leagues/", club_views.Leagues.as_view()),
    path("leagues/<int:pk>/", club_views.OneLeague.as_view()),
    path("races/", club_views.Races.as_view()),
    path("races/<int:pk>/", club_views.OneRace.as_view()),
    path("clubs/<slug:slug>/claims/", club_views.Claims.as_view()),
    path("clubs/<slug:slug>/import/members/", club_views.Import.as_view(kind="members")),
    path("clubs/<slug:slug>/import/results/", club_views.Import.as_view(kind="results")),
    *action_routes(actions.TOURNAMENT, serializers.TournamentSerializer),
    *action_routes(actions.ENTRY, serializers.EntrySerializer),
    *action_routes(actions.PAIRING, serializers.PairingSerializer, views.card_of),
    *action_routes(actions.LEAGUE, club_views.LeagueSerializer),
    *action_routes(actions.RACE, None),
    *action_routes(actions.GUEST, None),
    *action_routes(actions.CLAIM, None),
]
