from django.urls import path

from bots.api import views

urlpatterns = [path("bots/", views.Bots.as_view()), path("bots/play-on/", views.PlayOn.as_view())]
