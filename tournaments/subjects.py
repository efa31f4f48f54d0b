"""The things of a tournament's that actions and rulings are done to."""

from accounts.models import Player
from clubs import services as clubs
from clubs.actions.table import Subject
from tournaments import services
from tournaments.models import Entry, Pairing
from tournaments.services import ladders, leagues, races


def _console(thing: Entry | Pairing, actor: Player) -> str:
    """A director goes back to where the next thing to do is."""
    tournament = thing.tournament
    directs = clubs.directs(tournament.club, actor)
    return tournament.console_url if directs else ""


TOURNAMENT = Subject("tournament", "tournaments/<slug:pk>/", services.find_tournament)
ENTRY = Subject("entry", "entries/<number:pk>/", services.find_entry, onward=_console)
PAIRING = Subject("pairing", "pairings/<number:pk>/", services.find_pairing, onward=_console)
LADDER = Subject("ladder", "ladders/<slug:pk>/", ladders.find_ladder)
LEAGUE = Subject("league", "leagues/<number:pk>/", leagues.find_league)
RACE = Subject("race", "races/<number:pk>/", races.find_race)
