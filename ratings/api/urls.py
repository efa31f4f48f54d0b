from django.urls import path

from ratings.api import views

urlpatterns = [
    path("players/", views.Leaderboard.as_view()),
]
