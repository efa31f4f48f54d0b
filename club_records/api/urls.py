from django.urls import path

from club_records import actions
from clubs.actions.api import action_routes

from . import imports, views

urlpatterns = [
    path("clubs/<slug:slug>/claims/", views.Claims.as_view()),
    path("clubs/<slug:slug>/import/members/", imports.Import.as_view(kind="members")),
    path("clubs/<slug:slug>/import/results/", imports.Import.as_view(kind="results")),
    *action_routes(actions.GUEST, None),
    *action_routes(actions.CLAIM, None),
]
