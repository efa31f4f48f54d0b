from django.urls import path

from bots.api import views

urlpatterns = [path("bots/", views.Bots.as_view())]
