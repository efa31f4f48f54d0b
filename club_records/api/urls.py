from django.urls import path

from club_records import actions
from clubs.actions.api import action_routes

from . import imports, results, views

urlpatterns = [
    path("clubs/<slug:slug>/claims/", views.Claims.as_view()),
    path("clubs/<slug:slug>/import/members/", imports.Import.as_view(kind="members")),
    path("clubs/<slug:slug>/import/results/", imports.Import.as_view(kind="results")),
    path("clubs/<slug:slug>/batches/", imports.Batches.as_view()),
    path("batches/<number:pk>/undo/", imports.UndoBatch.as_view()),
    path("clubs/<slug:slug>/ratings/", views.ClubRatings.as_view()),
    path("clubs/<slug:slug>/log/", views.ClubLog.as_view()),
    path("clubs/<slug:slug>/results/", results.ClubResults.as_view()),
    path("results/<slug:pk>/", results.OneClubResult.as_view()),
    *action_routes(actions.RESULT, results.ClubResultSerializer),
    *action_routes(actions.GUEST, None),
    *action_routes(actions.CLAIM, None),
]
