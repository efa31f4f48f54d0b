from django.urls import path

from messaging.api import views

urlpatterns = [
    path("me/conversations/", views.Conversations.as_view()),
    path("players/<str:name>/messages/", views.DirectMessages.as_view()),
    path("tournaments/<slug:pk>/chat/", views.EventChat.as_view()),
    path("tournaments/<slug:pk>/chat/<number:line>/", views.ChatLine.as_view()),
]
