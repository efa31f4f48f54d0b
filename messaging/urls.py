from django.urls import path

from messaging import views

app_name = "messaging"
urlpatterns = [
    path("messages/", views.conversations, name="conversations"),
    path("messages/<str:name>/", views.conversation, name="conversation"),
    path("tournaments/<slug:pk>/chat/", views.chat, name="chat"),
    path("tournaments/<slug:pk>/chat/<number:line>/remove/", views.remove, name="remove"),
]
