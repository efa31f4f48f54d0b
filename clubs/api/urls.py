from django.urls import path

from clubs.api import views

urlpatterns = [
    path("clubs/", views.Clubs.as_view()),
    path("clubs/<slug:slug>/", views.OneClub.as_view()),
]
