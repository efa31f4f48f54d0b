from django.urls import path

from learn import views

app_name = "learn"
urlpatterns = [
    path("learn/", views.rules, name="index"),
    path("learn/rules/", views.rules, name="rules"),
    path("learn/glossary/", views.glossary, name="glossary"),
]
