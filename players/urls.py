from django.urls import path

from players.views import following, history, own_data, profiles

urlpatterns = [
    path("settings/data.zip", own_data.download, name="download_data"),
    path("settings/delete/", own_data.delete, name="delete_account"),
    path("following/", following.following, name="following"),
    path("players/", profiles.leaderboard, name="leaderboard"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("players/<str:name>/matches/", history.history, name="history"),
    path("players/<str:name>/matches.csv", history.as_csv, name="history_csv"),
    path("players/<str:name>/matches.zip", history.as_zip, name="history_zip"),
    path("matches/<slug:id>/rating/", profiles.rating_changes, name="rating_changes"),
    path("players/<str:name>/follow/", following.follow, name="follow"),
]
