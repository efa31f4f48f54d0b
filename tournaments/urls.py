from django.urls import path

from clubs.actions.pages import action_page
from tournaments import actions, open_actions
from tournaments.views import (
    arranging,
    attaching,
    club,
    desk,
    event,
    ladders,
    opens,
    own,
    seasons,
    setup,
    teams,
)

app_name = "tournaments"
urlpatterns = [
    path("tournaments/", setup.tournaments, name="list"),
    path("tournaments/<slug:pk>/", event.detail, name="detail"),
    path("tournaments/<slug:pk>/console/", event.console, name="console"),
    path("tournaments/<slug:pk>/log/", event.log, name="log"),
    *(
        path(f"tournaments/<slug:pk>/{name}/", event.tab, {"name": name}, name=name)
        for name in ("standings", "rounds", "rules")
    ),
    path("tournaments/<slug:pk>/wall/", event.wall, name="wall"),
    path("tournaments/<slug:pk>/sheet/", event.sheet, name="sheet"),
    path("tournaments/<slug:pk>/settings/", setup.edit, name="edit"),
    path("tournaments/<slug:pk>/add/", event.add, name="add"),
    path("tournaments/<slug:pk>/teams/", teams.enter_team, name="enter_team"),
    path("tournaments/<slug:pk>/import/", setup.import_entrants, name="import_entrants"),
    path("pairings/<number:pk>/", event.pairing, name="pairing"),
    path("pairings/<number:pk>/messages/", arranging.write, name="write"),
    path("pairings/<number:pk>/file/", arranging.match_file, name="match_file"),
    path("pairings/<number:pk>/remove-moves/", attaching.remove, name="remove_moves"),
    path("matches/<slug:id>/attach/", attaching.attach, name="attach"),
    path("fixtures/", own.fixtures, name="fixtures"),
    path("fixtures/free-times/", own.free_times, name="free_times"),
    path("fixtures/new-calendar/", own.reset_calendar, name="reset_calendar"),
    path("calendars/<str:key>/fixtures.ics", own.calendar, name="own_calendar"),
    path("entries/<number:pk>/", event.entry, name="entry"),
    path("entries/<number:pk>/up/", event.move_up, name="move_up"),
    path("tournaments/<slug:pk>/prizes/", desk.prizes, name="prizes"),
    *(
        path(f"{start}/{name}/", view, {"name": name}, name=prefix + name)
        for start, view, prefix in (
            ("tournaments/<slug:pk>", desk.event_paper, ""),
            ("opens/<number:pk>", desk.open_paper, "open_"),
        )
        for name in ("cards", "signs")
    ),
    path("opens/<number:pk>/", opens.detail, name="open"),
    path("opens/<number:pk>/console/", opens.console, name="open_console"),
    path("opens/<number:pk>/desk/", opens.desk, name="open_desk"),
    path("opens/<number:pk>/prizes/", opens.prizes, name="open_prizes"),
    path("opens/<number:pk>/wall/", opens.wall, name="open_wall"),
    path("opens/<number:pk>/settings/", opens.edit, name="edit_open"),
    path("clubs/<slug:slug>/opens/new/", opens.new, name="new_open"),
    path("leagues/<number:pk>/", seasons.league, name="league"),
    path("races/<number:pk>/", seasons.race, name="race"),
    path("clubs/<slug:slug>/tournaments/new/", setup.new, name="new"),
    path("clubs/<slug:slug>/ladders/new/", ladders.new_ladder, name="new_ladder"),
    path("clubs/<slug:slug>/leagues/new/", seasons.new_league, name="new_league"),
    path("clubs/<slug:slug>/races/new/", seasons.race_form, name="new_race"),
    path("clubs/<slug:slug>/races/<number:pk>/", seasons.race_form, name="edit_race"),
    path("clubs/<slug:slug>/delete/", club.delete_club, name="delete_club"),
    path("clubs/<slug:slug>/calendar.ics", club.calendar, name="calendar"),
    *map(
        action_page,
        (
            actions.TOURNAMENT,
            actions.ENTRY,
            actions.PAIRING,
            actions.LADDER,
            actions.LEAGUE,
            actions.RACE,
            open_actions.OPEN,
        ),
    ),
]
