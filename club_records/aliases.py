"""The names by which a club has known people, which outlast a rename, a merge and a deletion."""

from collections import defaultdict
from hashlib import sha256

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.names import name_key
from club_records.models import Alias, Batch
from clubs.models import Club


def digest(club_id: int, name: str) -> str:
    """Stored, so it must never change."""
    return sha256(f"{club_id}:{name_key(name)}".encode()).hexdigest()[:32]


def alias(club_id: int, name: str, player: Player, batch: Batch | None = None) -> Alias:
    return Alias(club_id=club_id, digest=digest(club_id, name), player=player, batch=batch)


def clubs_knowing(player: Player) -> QuerySet[Club]:
    """Those of which they are a member, on whose list they are, or in which they have played."""
    return Club.objects.filter(
        Q(pk__in=player.memberships.values("club"))
        | Q(pk__in=player.starts.values("club"))
        | Q(pk__in=player.seats.values("match__club"))
    )


def remember(player: Player, name: str) -> None:
    Alias.objects.bulk_create(alias(club.pk, name, player) for club in clubs_knowing(player))


def players_by_digest(club: Club) -> dict[str, set[Player]]:
    """A name has an empty set if it was only that of a guest who has been removed."""
    pairs = set(club.aliases.values_list("digest", "player"))
    players = Player.objects.in_bulk({pk for __, pk in pairs if pk})
    found = defaultdict(set)
    for key, pk in pairs:
        found[key].update([players[pk]] if pk else [])
    return dict(found)
