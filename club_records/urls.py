from django.urls import path

from club_records import actions, views
from club_records.imports.pages import import_job, import_sheet
from clubs.actions.pages import action_page

app_name = "club_records"
urlpatterns = [
    path("guests/<number:pk>/", views.guest, name="guest"),
    path("clubs/<slug:slug>/import/members/", import_sheet, {"kind": "members"}, "import_members"),
    path("clubs/<slug:slug>/import/results/", import_sheet, {"kind": "results"}, "import_results"),
    path("club-imports/<number:pk>/", import_job, name="import_job"),
    action_page(actions.GUEST),
    action_page(actions.CLAIM),
]
