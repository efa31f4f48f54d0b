from django.urls import path

from ratings.api import views

urlpatterns = [
    path("me/", views.Me.as_view()),
    path("players/", views.Leaderboard.as_view()),
    path("players/<str:name>/", views.OnePlayer.as_view()),
]
