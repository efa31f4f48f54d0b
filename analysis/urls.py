from django.urls import path

from analysis.views import board, collections, practice, replay, transcribing, tutor, weaknesses

app_name = "analysis"
urlpatterns = [
    path("analysis/", board.board, name="board"),
    path("analysis/answer/", board.answer, name="answer"),
    path("analysis/diagram.svg", board.picture, {"kind": "svg"}, name="diagram_svg"),
    path("analysis/diagram.png", board.picture, {"kind": "png"}, name="diagram_png"),
    path("collections/", collections.collections, name="collections"),
    path("collections/save/", collections.save_position, name="save_position"),
    path("collections/<number:id>/", collections.collection, name="collection"),
    path("collections/<number:id>/delete/", collections.delete, name="delete_collection"),
    path("collections/<number:id>/quiz/", collections.quiz, name="quiz"),
    path("saved-positions/<number:id>/", collections.change_position, name="change_position"),
    path("transcribe/", transcribing.transcriptions, name="transcriptions"),
    path("transcribe/<number:id>/", transcribing.transcription, name="transcription"),
    path("players/<str:name>/weaknesses/", weaknesses.where_lost, name="weaknesses"),
    path("mistakes/", practice.mistakes, name="mistakes"),
    path("practice/", practice.practice, name="practice"),
    path("practice/<number:id>/", practice.problem, name="problem"),
    path("matches/<slug:id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:id>/report/", replay.report, name="report"),
    path("matches/<slug:id>/tutor/<number:decision>/", tutor.tutor, name="tutor"),
]
