from django.urls import path

from accounts.api import views

urlpatterns = [
    path("me/preferences/", views.MyPreferences.as_view()),
]
