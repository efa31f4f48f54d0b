from django.db import transaction

from accounts.models import Player, Preferences

from .tokens import recheck_sockets


@transaction.atomic
def erase(player: Player) -> None:
    """Delete a login, and leave its player as a nameless seat in other people's matches."""
    closed_reports = player.reports.exclude(closed_by=None)
    for own in (player.notifications, player.blocks, player.blocked_by, closed_reports):
        own.all().delete()
    player.reports.update(former_name=player.name)
    Preferences.objects.filter(player=player).delete()
    if player.user:
        recheck_sockets(player.user.pk)
        player.user.delete()
    player.name, player.kind = f"Former player {player.pk}", Player.Kind.DELETED
    player.key = player.appearance = player.user = None
    player.save()
