"""Who has a socket open, on any web process."""

import uuid
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Connection, Player
from common import live
from common.prepared import prepared

PROCESS = uuid.uuid4().hex
REFRESH_SECONDS = 10
STALE_AFTER = timedelta(seconds=3 * REFRESH_SECONDS)


def online() -> QuerySet[Player]:
    return Player.objects.filter(user__isnull=False, pk__in=open_connections().values("player"))


def open_connections() -> QuerySet[Connection]:
    return Connection.objects.filter(seen_at__gte=timezone.now() - STALE_AFTER)


def is_in(player: Player, room: str) -> bool:
    return open_connections().filter(player=player, room=room).exists()


def arrive(player_id: int | None, room: str) -> int:
    connection = Connection.objects.create(process=PROCESS, player_id=player_id, room=room)
    announce(room)
    return connection.pk


def leave(connection_id: int, room: str) -> None:
    Connection.objects.filter(pk=connection_id).delete()
    announce(room)


def leave_all() -> None:
    Connection.objects.filter(process=PROCESS).delete()


def forget_other_processes() -> None:
    Connection.objects.exclude(process=PROCESS).delete()


def refresh(still_open: list[int]) -> None:
    """Vouch for this process's sockets, and tell rooms of those that nobody vouches for."""
    now = timezone.now()
    if still_open:
        Connection.objects.filter(pk__in=still_open).update(seen_at=now)
    # Stale rows stay a while, so that those of a process that only lost the database come back.
    if rooms := set(_rooms_of_those_unseen_since(now - STALE_AFTER)):
        Connection.objects.filter(seen_at__lt=now - 10 * STALE_AFTER).delete()
        for room in rooms:
            announce(room)


@prepared
def _rooms_of_those_unseen_since(moment: datetime) -> QuerySet[Connection, str]:
    return Connection.objects.filter(seen_at__lt=moment).values_list("room", flat=True)


def announce(room: str) -> None:
    """Tell a room who is in it: a player's id for each socket, or None for a visitor's."""
    if room:
        present = list(open_connections().filter(room=room).values_list("player_id", flat=True))
        live.publish(room, {"type": "presence", "present": present})
