from django.urls import path

from fair_play.api import views

urlpatterns = [
    path("tournaments/<slug:pk>/fair-play/", views.EventReview.as_view()),
    path("tournaments/<slug:pk>/matches.zip", views.MatchFiles.as_view(), name="match_files"),
    path("tournaments/<slug:pk>/complaints/", views.EventComplaints.as_view()),
    path("tournaments/<slug:pk>/complaints/<number:id>/close/", views.CloseComplaint.as_view()),
    path("players/<str:name>/complaints/", views.Complain.as_view()),
    path("players/<str:name>/fair-play/", views.PlayerReview.as_view()),
    path("players/<str:name>/strike/", views.StrikeWins.as_view()),
    path("clubs/<slug:slug>/bans/", views.Bans.as_view()),
    path("clubs/<slug:slug>/bans/<str:name>/", views.OneBan.as_view()),
]
