from django.urls import path

from learn.views import lessons, reference

app_name = "learn"
urlpatterns = [
    path("learn/", lessons.index, name="index"),
    path("learn/rules/", reference.rules, name="rules"),
    path("learn/glossary/", reference.glossary, name="glossary"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("learn/<slug:slug>/<number:number>/", lessons.attempt),
]
