from django.urls import path

from games.api import views

urlpatterns = [
    path("matches/", views.Matches.as_view()),
    path("matches/<slug:id>/", views.MatchState.as_view(), name="match_state"),
    path("matches/<slug:id>/actions/", views.Actions.as_view(), name="match_actions"),
    path("matches/<slug:id>/games/", views.Games.as_view()),
    path("matches/<slug:id>/dice/", views.Dice.as_view(), name="match_dice"),
    path("matches/<slug:id>/export.mat", views.Export.as_view(), name="match_export"),
    path("matches/<slug:id>/export.sgf", views.ExportSgf.as_view(), name="match_export_sgf"),
    path("matches/<slug:id>/rematch/", views.Rematch.as_view()),
    path("challenges/", views.OpenChallenges.as_view()),
    path("challenges/<slug:id>/", views.OneOpenChallenge.as_view()),
    path("challenges/<slug:id>/accept/", views.AcceptOpenChallenge.as_view()),
]
