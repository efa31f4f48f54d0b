"""One player's past in a club."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from common.errors import NotFound
from games.models import Result
from ratings.standings import starts_of


@dataclass(frozen=True)
class Rivalry:
    opponent: Player
    won: int
    lost: int


def find_club_player(club: Club, pk: int) -> Player:
    """A member, or somebody who has been on its list or played in it."""
    for rows in (club.memberships, club.ratings):
        if row := rows.select_related("player").filter(player=pk).first():
            return row.player
    if player := Player.objects.filter(pk=pk, seats__match__club=club).first():
        return player
    raise NotFound(_("There is no such member."))


def involving(results: QuerySet[Result], player: Player) -> QuerySet[Result]:
    return results.filter(Q(winner=player) | Q(loser=player))


def rating_line(club: Club, player: Player) -> list[tuple[datetime, float]]:
    """Their rating where it starts, and after each match that moved it."""
    changes = player.rating_changes.filter(club=club, history=False)
    rows = changes.order_by("played_at", "result_id").values_list("played_at", "before", "change")
    line = [(at, before + change) for at, before, change in rows]
    start = starts_of(club, [player.pk]).get(player.pk)
    return [((start and start.stood_at) or rows[0][0], rows[0][1]), *line] if line else []


def rivalries(results: QuerySet[Result], player: Player) -> list[Rivalry]:
    """Against each opponent, those met most often first."""
    pairs = list(involving(results, player).order_by().values_list("winner", "loser"))
    won = Counter(loser for winner, loser in pairs if winner == player.pk)
    lost = Counter(winner for winner, loser in pairs if loser == player.pk)
    opponents = Player.objects.in_bulk({*won, *lost})
    found = [Rivalry(opponent, won[pk], lost[pk]) for pk, opponent in opponents.items()]
    return sorted(found, key=lambda each: (-each.won - each.lost, each.opponent.search_key))
