from django.urls import path

from clubs.views import membership, news, webhooks

app_name = "clubs"
urlpatterns = [
    path("clubs/", membership.clubs, name="list"),
    path("clubs/new/", membership.new, name="new"),
    path("clubs/<slug:slug>/edit/", membership.edit, name="edit"),
    path("clubs/<slug:slug>/logo/remove/", membership.remove_logo, name="remove_logo"),
    path("clubs/<slug:slug>/join/", membership.join, name="join"),
    path("clubs/<slug:slug>/invitation/", membership.replace_invitation, name="replace_invitation"),
    path("clubs/<slug:slug>/leave/", membership.leave, name="leave"),
    path("clubs/<slug:slug>/members/", membership.members, name="members"),
    path("clubs/<slug:slug>/members/<number:pk>/", membership.change_member, name="change_member"),
    path("clubs/<slug:slug>/news/", news.posts, name="news"),
    path("clubs/<slug:slug>/news/new/", news.new, name="new_post"),
    path("clubs/<slug:slug>/news/<number:pk>/", news.post, name="post"),
    path("clubs/<slug:slug>/news/<number:pk>/edit/", news.edit, name="edit_post"),
    path("clubs/<slug:slug>/news/<number:pk>/delete/", news.delete, name="delete_post"),
    path("clubs/<slug:slug>/webhooks/", webhooks.overview, name="webhooks"),
    path("clubs/<slug:slug>/webhooks/<number:pk>/", webhooks.change, name="change_webhook"),
    path("manage/clubs/", membership.ownerless, name="ownerless"),
]
