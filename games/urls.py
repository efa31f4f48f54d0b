from django.urls import path

from games import views

app_name = "games"
urlpatterns = [
    path("challenges/new/", views.challenge, name="challenge"),
    path("challenges/<slug:id>/", views.open_challenge, name="open_challenge"),
    path("challenges/<slug:id>/accept/", views.accept, name="accept"),
    path("challenges/<slug:id>/withdraw/", views.withdraw, name="withdraw"),
    path("dice/", views.dice, name="dice"),
    path("players/<str:name>/dice/", views.dice, name="dice"),
]
