from django.urls import path

from club_records import actions
from club_records.imports.pages import batches, import_job, import_sheet
from club_records.views import lists, members, results
from clubs.actions.pages import action_page

app_name = "club_records"
urlpatterns = [
    path("guests/<number:pk>/", members.guest, name="guest"),
    path("clubs/<slug:slug>/players/<number:pk>/", members.member, name="member"),
    path("clubs/<slug:slug>/ratings.csv", lists.ratings_csv, name="ratings_csv"),
    path("clubs/<slug:slug>/log/", lists.log, name="log"),
    path("clubs/<slug:slug>/results/", results.results, name="results"),
    path("clubs/<slug:slug>/results/new/", results.new_result, name="new_result"),
    path("clubs/<slug:slug>/results/poster/", results.poster, name="poster"),
    path("results/<slug:pk>/", results.result, name="result"),
    path("clubs/<slug:slug>/import/members/", import_sheet, {"kind": "members"}, "import_members"),
    path("clubs/<slug:slug>/import/results/", import_sheet, {"kind": "results"}, "import_results"),
    path("clubs/<slug:slug>/imports/", batches, name="batches"),
    path("club-imports/<number:pk>/", import_job, name="import_job"),
    action_page(actions.GUEST),
    action_page(actions.CLAIM),
    action_page(actions.RESULT),
    action_page(actions.BATCH),
]
