from django.urls import URLPattern, URLResolver, include, path

from accounts.languages import wordless
from accounts.views import language
from bgsite.views import api_docs, club, club_download, embeds, home, lobby, match, status
from club_records.views import lists

WITH_API = [
    "accounts",
    "activity",
    "clubs",
    "games",
    "ratings",
    "analysis",
    "bots",
    "club_records",
    "tournaments",
    "messaging",
    "fair_play",
    "players",
]
WITH_PAGES = [
    "bgsite.demo",
    "accounts",
    "activity",
    "moderation",
    "clubs",
    "games",
    "games.imports",
    "analysis",
    "bots",
    "club_records",
    "tournaments",
    "messaging",
    "fair_play",
    "learn",
    "players",
]

api: list[URLPattern | URLResolver] = [
    path("schema/", api_docs.schema, name="api_schema"),
    path("docs/", api_docs.page, name="api_docs"),
    *(path("", include(f"{app}.api.urls")) for app in WITH_API),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("", home.home, name="home"),
    path("play/", lobby.lobby, name="lobby"),
    path("play/pair/", lobby.pair, name="pair"),
    path("waiting/", home.waiting, name="waiting"),
    path("manage/status/", status.status, name="status"),
    path("healthz", wordless(status.health)),
    path("ping", wordless(status.ping), name="ping"),
    path("text.js", language.script_words, name="text"),
    path("language/", language.switch, name="language"),
    *(path("", include(f"{app}.urls")) for app in WITH_PAGES),
    path("matches/<slug:id>/", match.match, name="match"),
    path("clubs/<slug:slug>/", club.club, name="club"),
    path("clubs/<slug:slug>/ratings/", lists.ratings, name="club_ratings"),
    path("clubs/<slug:slug>/honours/", club.honours, name="club_honours"),
    path("clubs/<slug:slug>/club.zip", club_download.download, name="club_download"),
    path("clubs/<slug:slug>/embeds/", embeds.codes, name="embeds"),
    path("embed/clubs/<slug:slug>/ratings/", embeds.ratings, name="embed_ratings"),
    path("embed/leagues/<number:pk>/", embeds.league, name="embed_league"),
    path("embed/tournaments/<slug:pk>/", embeds.tournament, name="embed_tournament"),
]

handler400 = "bgsite.views.errors.bad_request"
handler403 = "bgsite.views.errors.forbidden"
handler404 = "bgsite.views.errors.not_found"
handler500 = "bgsite.views.errors.server_error"
