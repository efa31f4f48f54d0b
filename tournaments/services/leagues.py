"""Leagues: seasons of round-robin divisions, with promotion and relegation between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from clubs.models import Club
from common.errors import Conflict, Consequences, Invalid, NotFound
from tournaments.draws import TieBreak
from tournaments.draws.formats.round_robin import RoundRobin
from tournaments.models import Entry, League, Tournament
from tournaments.notices.events import Entered
from tournaments.settings import settings_of

from . import rosters, setup
from .entries import admit
from .progress import directing
from .rosters import Newcomers
from .seeding import by_rating
from .state import snapshot

Status = Tournament.Status
_TIE_BREAKS = [TieBreak.HEAD_TO_HEAD.value, TieBreak.DIFFERENCE.value]


def find_league(pk: int, viewer: Player | None) -> League:
    if league := League.objects.filter(pk=pk, club__in=Club.objects.visible_to(viewer)).first():
        return league
    raise NotFound(_("There is no such league."))


@transaction.atomic
def create_league(
    director: Player,
    club: Club,
    *,
    name: str,
    players: Sequence[Player] = (),
    teams: Sequence[Newcomers] = (),
    division_size: int,
    promoted: int,
    divisions: int | None = None,
    **settings: Any,
) -> League:
    """A league with its first season open, the highest rated in division 1.

    Teams are taken in the order given. With none, the club's captains enter theirs in `divisions`.
    """
    clubs.require_director(club, director)
    for_teams = settings.get("team_size", 1) > 1
    if players if for_teams else teams:
        raise Invalid(_("A league is for players, or with more than one a side, for teams."))
    rated = by_rating(club, players, online=settings.get("mode") != "over_the_board")
    field = list(teams) or list(map(Newcomers, rated))
    if len(field) < 2 and not for_teams:
        raise Invalid(_("A league needs at least two players."))
    count = divisions if for_teams else None
    count = count or max(1, min(-(-len(field) // division_size), len(field) // 2))
    edges = [-(-len(field) * number // count) for number in range(count + 1)]
    league = League.objects.create(club=club, name=name, promoted=promoted)
    access = Tournament.Access.MEMBERS if for_teams else Tournament.Access.INVITED
    settings |= {"format": RoundRobin.key, "access": access, "tie_breaks": _TIE_BREAKS}
    settings.setdefault("time_zone", timezone.get_current_timezone_name())
    _open_season(director, league, 1, [field[a:b] for a, b in pairwise(edges)], settings)
    return league


def divisions_of(league: League, season: int | None = None) -> list[Tournament]:
    """One season's divisions from the top; by default the latest season's."""
    season = season or max(league.divisions.values_list("season", flat=True))
    return list(league.divisions.filter(season=season).order_by("division"))


@transaction.atomic
def start_season(
    director: Player, league: League, *, deadline: datetime | None = None, confirm: bool = False
) -> None:
    """Start every division that is still open, with a new deadline if one is given."""
    clubs.require_director(league.club, director)
    waiting = [division for division in divisions_of(league) if division.is_open]
    if not waiting:
        raise Conflict(_("The season has already started."))
    for division in waiting:
        if division.entries.filter(status=Entry.Status.ENTERED).count() < 2:
            raise Conflict(_("%(event)s needs at least two players.") % {"event": division})
    left_out = []
    for division in waiting:
        if deadline:
            setup.edit_tournament(director, division, deadline=deadline)
        try:
            setup.start(director, division, confirm=confirm)
        except Consequences as consequences:
            left_out += consequences.lines
    if left_out:
        raise Consequences(left_out)


def zones(division: Tournament) -> tuple[int, int]:
    """How many places at the top of a division lead up, and how many at its foot down."""
    if not division.league:
        return 0, 0
    season = division.league.divisions.filter(season=division.season)
    sizes = {number: len(seeds) for number, seeds in season.values_list("division", "seeds")}
    own, most = sizes[division.division], division.league.promoted
    up, down = (min(most, own // 2, sizes.get(division.division + n, 0) // 2) for n in (-1, 1))
    return up, down


@dataclass(frozen=True)
class _Table:
    staying: list[Player]
    """Best first, without those who have left."""
    promotable: list[Player]
    size: int


def next_divisions(league: League, divisions: Sequence[Tournament]) -> list[list[Player]]:
    """Who would play where next season, as the tables stand.

    Going up takes a win and a played match. Those who left are dropped, and each of them spares
    somebody from going down.
    """
    tables = [_table(division) for division in divisions]
    moved = [list(table.staying) for table in tables]
    for upper, (above, below) in enumerate(pairwise(tables)):
        # At most half a division moves each way.
        up = below.promotable[: min(league.promoted, above.size // 2, below.size // 2)]
        count = max(0, len(up) - (above.size - len(above.staying)))
        unmoved = [player for player in above.staying if player in moved[upper]]
        down = unmoved[::-1][:count][::-1]
        moved[upper] = [player for player in moved[upper] if player not in down] + up
        moved[upper + 1] = down + [player for player in moved[upper + 1] if player not in up]
    return moved


def _table(division: Tournament) -> _Table:
    members = division.members.filter(entry__status=Entry.Status.ENTERED, until=None)
    members = members.exclude(player__kind=Player.Kind.DELETED)
    members = members.exclude(player__in=division.club.removals.values("player"))
    players = {member.entry_id: member.player for member in members}
    if not division.seeds:
        return _Table(list(players.values()), [], len(players))
    rows = snapshot(division).layout.standings
    staying = [row for row in rows if row.entrant in players]
    return _Table(
        [players[row.entrant] for row in staying],
        [players[row.entrant] for row in staying if row.wins and row.played],
        len(rows),
    )


@transaction.atomic
def next_season(director: Player, league: League, *, deadline: datetime) -> None:
    """Open the next season's divisions, which the director can adjust before starting them."""
    clubs.require_director(league.club, director)
    League.objects.select_for_update().get(pk=league.pk)
    divisions = divisions_of(league)
    if any(division.is_open or division.is_running for division in divisions):
        raise Conflict(_("The present season is not over yet."))
    settings = settings_of(divisions[0])
    settings |= {"deadline": deadline, "starts_at": None, "auto_start": False}
    fields = [list(map(Newcomers, players)) for players in next_divisions(league, divisions)]
    _open_season(director, league, divisions[0].season + 1, fields, settings)


@transaction.atomic
def delete_league(director: Player, league: League, *, confirm: bool = False) -> None:
    """Divisions that have started stay, as tournaments of their own. Any in play are cancelled."""
    clubs.require_director(league.club, director)
    divisions = list(league.divisions.select_for_update().order_by("season", "division"))
    running = [division for division in divisions if division.is_running]
    if not confirm:
        lines = [_("%(league)s will be deleted, for good.") % {"league": league}]
        lines += [_("%(event)s is in play, and will be cancelled.") % {"event": d} for d in running]
        if any(division.started_at for division in divisions):
            lines.append(_("Finished divisions and matches stay in the club’s history."))
        raise Consequences(lines)
    for division in running:
        with directing(director, division, Status.RUNNING):
            activity.record(setup.call_off(division, director, _("The league was deleted.")))
    setup.delete_events(league.divisions.filter(started_at=None))
    league.divisions.update(league=None)
    league.delete()


def _open_season(
    director: Player,
    league: League,
    season: int,
    fields: list[list[Newcomers]],
    settings: dict[str, Any],
) -> None:
    for number, players in enumerate(fields, 1):
        words = {"league": league, "season": season, "division": number}
        name = _("%(league)s, season %(season)s, division %(division)s") % words
        own = settings | words | {"name": name}
        division = setup.create_tournament(director, league.club, **own)
        for player, people in players:
            entry = admit(division, player)
            rosters.fill(director, entry, people)
            if player.is_team and season > 1:
                rosters.carry_over(entry)
            activity.record(Entered(subject=division, actor=director, player=player))
