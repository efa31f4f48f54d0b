from django.urls import path

from clubs import views

app_name = "clubs"
urlpatterns = [
    path("clubs/", views.clubs, name="list"),
    path("clubs/new/", views.new, name="new"),
    path("clubs/<slug:slug>/edit/", views.edit, name="edit"),
    path("clubs/<slug:slug>/join/", views.join, name="join"),
    path("clubs/<slug:slug>/invitation/", views.replace_invitation, name="replace_invitation"),
    path("clubs/<slug:slug>/leave/", views.leave, name="leave"),
    path("clubs/<slug:slug>/members/", views.members, name="members"),
    path("clubs/<slug:slug>/members/<number:pk>/", views.change_member, name="change_member"),
    path("manage/clubs/", views.ownerless, name="ownerless"),
]
