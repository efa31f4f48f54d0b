from django.urls import path

from analysis.api import views

urlpatterns = [path("matches/<slug:id>/report/", views.MatchReport.as_view())]
