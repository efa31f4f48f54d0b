from django.urls import path

from clubs.actions.api import action_routes
from tournaments import actions, open_actions
from tournaments.presenting import card_of
from tournaments.presenting.opens import Programme

from . import arranging, attaching, ladders, opens, own, prizes, seasons, serializers, views

urlpatterns = [
    path("tournaments/", views.Tournaments.as_view()),
    path("tournaments/<slug:pk>/", views.OneTournament.as_view()),
    path("tournaments/<slug:pk>/entries/", views.Entries.as_view()),
    path("tournaments/<slug:pk>/entries/import/", views.ImportEntrants.as_view()),
    path("tournaments/<slug:pk>/log/", views.Log.as_view()),
    *(
        path(
            f"tournaments/<slug:pk>/{sheet}.csv",
            views.Spreadsheet.as_view(sheet=sheet),
            name=f"{sheet}_csv",
        )
        for sheet in ("standings", "results")
    ),
    path("pairings/<number:pk>/", views.OnePairing.as_view()),
    path("pairings/<number:pk>/arrangement/", arranging.OneArrangement.as_view()),
    path("pairings/<number:pk>/messages/", arranging.Messages.as_view()),
    path("pairings/<number:pk>/file/", arranging.HandIn.as_view(), name="hand_in"),
    path(
        "pairings/<number:pk>/transcript/",
        attaching.PairingTranscript.as_view(),
        name="attach_transcript",
    ),
    path("tournaments/<slug:pk>/arrangements/", arranging.EventArrangements.as_view()),
    path("me/", own.Me.as_view()),
    path("me/fixtures/", own.MyFixtures.as_view()),
    path("me/availability/", own.MyAvailability.as_view()),
    path("me/new-calendar/", own.ResetCalendar.as_view()),
    path("ladders/", ladders.Ladders.as_view()),
    path("ladders/<slug:pk>/", ladders.OneLadder.as_view()),
    path("opens/", opens.Opens.as_view()),
    path("opens/<number:pk>/", opens.OneOpen.as_view()),
    path("tournaments/<slug:pk>/prizes/", prizes.Prizes.as_view()),
    path("leagues/", seasons.Leagues.as_view()),
    path("leagues/<number:pk>/", seasons.OneLeague.as_view()),
    path("races/", seasons.Races.as_view()),
    path("races/<number:pk>/", seasons.OneRace.as_view()),
    *action_routes(actions.TOURNAMENT, serializers.TournamentSerializer),
    *action_routes(actions.ENTRY, serializers.EntrySerializer),
    *action_routes(actions.PAIRING, serializers.PairingSerializer, card_of),
    *action_routes(actions.LADDER, ladders.LadderSerializer),
    *action_routes(actions.LEAGUE, seasons.LeagueSerializer),
    *action_routes(open_actions.OPEN, opens.OpenSerializer, Programme),
    *action_routes(actions.RACE, None),
]
