from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import without_name
from accounts.registry import PlayerData, Relation
from common.errors import Conflict
from games import services
from games.engine import Kind, allowed_actions
from games.exports import match_file
from games.models import ChatLine, Match, OpenChallenge, Result, RollTally, Seat
from games.models.matches import MatchQuerySet
from games.queries import matches_in_hand
from games.services.roll_tallies import merge_tallies


class GameData(PlayerData):
    relations = [
        Relation(Seat, "player", erased=False, per_match=True),
        Relation(Match, "challenger", erased=False),
        Relation(Match, "to_act", erased=False),
        Relation(Result, "winner", erased=False, per_match=True),
        Relation(Result, "loser", erased=False, per_match=True),
        Relation(Result, "author", erased=False),
        Relation(OpenChallenge, "challenger", erased=True),
        Relation(ChatLine, "author", erased=True, export=("chat", "match", "room", "text", "at")),
        Relation(RollTally, "player", erased=False, merged=False),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        return {"wins": _results(player.wins.all()), "losses": _results(player.losses.all())}

    def export_files(self, player: Player) -> Iterator[tuple[str, str]]:
        played = Match.objects.filter(seats__player=player).exclude(source=Match.Source.IMPORTED)
        yield from match_files(played.with_moves().exclude(status=Match.Status.CANCELLED))

    def check_merge(self, source: Player, target: Player) -> None:
        theirs = Match.objects.filter(seats__player=source)
        # A bot may be about to move, or the clock to end a game.
        list(theirs.filter(result=None).select_for_update(of=["self"]))
        if theirs.filter(seats__player=target).exists():
            names = {"one": source, "other": target}
            raise Conflict(
                _("%(one)s and %(other)s have played each other, so are two people.") % names
            )

    def merge(self, source: Player, target: Player) -> None:
        merge_tallies(source, target)

    def leave(self, player: Player) -> None:
        for mine in matches_in_hand(player):
            can_cancel = Kind.CANCEL in allowed_actions(mine.match.state, mine.seat)
            services.act(mine.match.id, player, Kind.CANCEL if can_cancel else Kind.RESIGN)

    def erase(self, player: Player, name: str) -> None:
        for result in Result.objects.filter(match__seats__player=player).exclude(reason=""):
            result.reason = without_name(result.reason, name, player.name)
            result.save(update_fields=["reason"])


def match_files(matches: MatchQuerySet) -> Iterator[tuple[str, str]]:
    for match in matches.with_players().iterator(chunk_size=200):
        name, text = match_file(match, "mat")
        yield f"matches/{name}", text


def _results(results: QuerySet[Result]) -> list[dict[str, Any]]:
    columns = ("match", "played_at", "winner__name", "loser__name", "length", "score", "ending")
    rows = results.exclude(current_for=None).values_list(*columns, "match__date_known")
    return [
        dict(zip(columns, values, strict=True)) | ({} if dated else {"played_at": None})
        for *values, dated in rows
    ]
