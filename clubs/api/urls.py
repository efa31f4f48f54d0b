from django.urls import path

from clubs.api import news, views, webhooks

urlpatterns = [
    path("clubs/", views.Clubs.as_view()),
    path("clubs/<slug:slug>/", views.OneClub.as_view()),
    path("clubs/<slug:slug>/members/", views.Members.as_view()),
    path("clubs/<slug:slug>/members/<number:pk>/", views.OneMember.as_view()),
    path("clubs/<slug:slug>/invitation/", views.Invitation.as_view()),
    path("clubs/<slug:slug>/applications/", views.Applications.as_view()),
    path("clubs/<slug:slug>/news/", news.News.as_view()),
    path("clubs/<slug:slug>/news/<number:pk>/", news.OnePost.as_view()),
    path("clubs/<slug:slug>/webhooks/", webhooks.Webhooks.as_view()),
    path("clubs/<slug:slug>/webhooks/<number:pk>/", webhooks.OneWebhook.as_view()),
    path("clubs/<slug:slug>/webhooks/<number:pk>/deliveries/", webhooks.Deliveries.as_view()),
    path("clubs/<slug:slug>/webhooks/<number:pk>/retry/", webhooks.WebhookRetry.as_view()),
    path("clubs/<slug:slug>/webhooks/<number:pk>/test/", webhooks.WebhookTest.as_view()),
]
