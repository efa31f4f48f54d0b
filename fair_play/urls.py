from django.urls import path

from fair_play.views import bans, complaint, reviews

app_name = "fair_play"
urlpatterns = [
    path("fair-play/", reviews.about, name="about"),
    path("tournaments/<slug:pk>/fair-play/", reviews.event, name="event"),
    path("tournaments/<slug:pk>/matches.zip", reviews.match_files, name="match_files"),
    path(
        "tournaments/<slug:pk>/reports/<number:id>/close/",
        reviews.close_complaint,
        name="close_complaint",
    ),
    path("manage/people/<str:name>/fair-play/", reviews.player, name="player"),
    path("players/<str:name>/report/", complaint.complain, name="complain"),
    path("clubs/<slug:slug>/bans/", bans.bans, name="bans"),
]
