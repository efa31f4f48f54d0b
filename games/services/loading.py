"""Reading a match with its players in one query, and holding it against other writers."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from common.rows import Driver, Table
from games.models import Heartbeat, Match, Outage, Seat

from . import recent_states


class _Query:
    def __init__(self, matches: Table[Match], players: Table[Player]) -> None:
        self.matches, self.players = matches, players
        self.sql = f"""
            SELECT {matches.columns("m")}, {players.columns("p0")}, {players.columns("p1")},
                EXISTS (SELECT 1 FROM {Outage._meta.db_table})
                OR NOT EXISTS (SELECT 1 FROM {Heartbeat._meta.db_table} WHERE at >= %s)
            FROM {matches.name} m
            JOIN {Seat._meta.db_table} s0 ON s0.match_id = m.id AND s0."index" = 0
            JOIN {Seat._meta.db_table} s1 ON s1.match_id = m.id AND s1."index" = 1
            JOIN {players.name} p0 ON p0.id = s0.player_id
            JOIN {players.name} p1 ON p1.id = s1.player_id
            WHERE m.id = %s
        """

    def read(self, match_id: str, *, locked: bool) -> Match:
        driver = Driver()
        # SQLite has no row locks; its transactions already take turns.
        sql = f"{self.sql} FOR UPDATE OF m" if locked and driver.is_postgresql else self.sql
        lately = driver.stored_time(timezone.now() - Outage.SHORTEST)
        row = driver.fetch_one(sql, [lately, match_id])
        if row is None:
            raise NotFound(_("There is no such match."))
        values = iter(row)
        match = self.matches.read(values, driver)
        match.players = [self.players.read(values, driver), self.players.read(values, driver)]
        match.may_be_owed_time = bool(next(values))
        recent_states.restore(match)
        return match


_WHOLE = _Query(Table(Match), Table(Player))
_FOR_A_MOVE = _Query(
    Table(
        Match,
        only=(
            *("id", "source", "rated", "private", "tutored", "club", "rematch_of", "result"),
            *("stored_state", "sequence", "status", "deadline", "to_act", "reminded"),
            *("commitment", "player_seeds", "updated_at"),
        ),
    ),
    Table(Player, only=("id", "name", "kind", "automated")),
)


def load(match_id: str) -> Match:
    return _WHOLE.read(match_id, locked=False)


def lock(match_id: str) -> Match:
    """The match is held until the transaction ends."""
    return _WHOLE.read(match_id, locked=True)


def lock_for_a_move(match_id: str) -> Match:
    """As `lock`, but each column that an ordinary turn does not need takes a query of its own."""
    return _FOR_A_MOVE.read(match_id, locked=True)
