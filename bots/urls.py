from django.urls import path

from bots import views

app_name = "bots"
urlpatterns = [
    path("bots/", views.choose_a_bot, name="list"),
    path("bots/visit/", views.visit, name="visit"),
]
