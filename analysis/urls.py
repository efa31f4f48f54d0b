from django.urls import path

from analysis.views import board, practice, replay, tutor

app_name = "analysis"
urlpatterns = [
    path("analysis/", board.board, name="board"),
    path("analysis/answer/", board.answer, name="answer"),
    path("practice/", practice.practice, name="practice"),
    path("practice/<number:id>/", practice.problem, name="problem"),
    path("matches/<slug:id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:id>/report/", replay.report, name="report"),
    path("matches/<slug:id>/tutor/<number:decision>/", tutor.tutor, name="tutor"),
]
