from django.urls import path

from analysis.api import evaluations, views

urlpatterns = [
    path("matches/<slug:id>/report/", views.MatchReport.as_view()),
    path("evaluations/", evaluations.Evaluations.as_view()),
    path("evaluations/<number:id>/", evaluations.OneEvaluation.as_view()),
    path("evaluations/<number:id>/cancel/", evaluations.CancelEvaluation.as_view()),
]
