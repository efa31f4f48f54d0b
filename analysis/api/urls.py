from django.urls import path

from analysis.api import evaluations, studying, transcriptions, views

urlpatterns = [
    path("matches/<slug:id>/report/", views.MatchReport.as_view()),
    path("evaluations/", evaluations.Evaluations.as_view()),
    path("evaluations/<number:id>/", evaluations.OneEvaluation.as_view()),
    path("evaluations/<number:id>/cancel/", evaluations.CancelEvaluation.as_view()),
    path("players/<str:name>/weaknesses/", studying.Weaknesses.as_view()),
    path("mistakes/", studying.Mistakes.as_view()),
    path("mistakes/<number:id>/answer/", studying.AnswerMistake.as_view()),
    path("collections/", studying.Collections.as_view()),
    path("collections/<number:id>/", studying.OneCollection.as_view()),
    path("collections/<number:id>/positions/", studying.SavedPositions.as_view()),
    path("saved-positions/<number:id>/", studying.OneSavedPosition.as_view()),
    path("transcriptions/", transcriptions.Transcriptions.as_view()),
    path("transcriptions/<number:id>/", transcriptions.OneTranscription.as_view()),
    path("transcriptions/<number:id>/plays/", transcriptions.OfferedPlays.as_view()),
    path("transcriptions/<number:id>/entries/", transcriptions.Entries.as_view()),
    path("transcriptions/<number:id>/undo/", transcriptions.Undo.as_view()),
    path("transcriptions/<number:id>/finish/", transcriptions.Finish.as_view()),
]
