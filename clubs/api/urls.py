from django.urls import path

from clubs.api import views

urlpatterns = [
    path("clubs/", views.Clubs.as_view()),
    path("clubs/<slug:slug>/", views.OneClub.as_view()),
    path("clubs/<slug:slug>/members/", views.Members.as_view()),
    path("clubs/<slug:slug>/members/<number:pk>/", views.OneMember.as_view()),
    path("clubs/<slug:slug>/invitation/", views.Invitation.as_view()),
    path("clubs/<slug:slug>/applications/", views.Applications.as_view()),
]
