from django.urls import path

from games.imports import views

app_name = "imports"
urlpatterns = [
    path("import/", views.start, name="start"),
    path("import/names/", views.names, name="names"),
    path("import/matches/", views.matches, name="matches"),
    path("import/dates/", views.dates, name="dates"),
    path("import/<number:id>/", views.upload, name="upload"),
    path("matches/<slug:id>/privacy/", views.privacy, name="privacy"),
    path("matches/<slug:id>/date/", views.date, name="date"),
    path("matches/<slug:id>/delete/", views.delete, name="delete"),
]
