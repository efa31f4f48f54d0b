from django.urls import path

from players.api import people, quick_pairing

urlpatterns = [
    path("me/profile/", people.OwnProfile.as_view(), name="own_profile"),
    path("me/following/", people.Following.as_view()),
    path("players/<str:name>/", people.OnePlayer.as_view()),
    path("players/<str:name>/follow/", people.Follow.as_view()),
    path("quick-pairing/", quick_pairing.Pair.as_view()),
    path("quick-pairing/<slug:id>/", quick_pairing.LookAgain.as_view()),
]
