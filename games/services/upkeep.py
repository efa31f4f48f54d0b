"""Work that beat does now and then."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import presence
from games import notices
from games.models import Match, OpenChallenge

from .loading import lock
from .telling import tell

REMIND_AFTER = timedelta(seconds=20)


def remind_absent_players() -> None:
    """Tell each player whose turn has waited a while, and who does not have the match open."""
    waiting = Match.objects.filter(
        status=Match.Status.PLAYING,
        reminded=False,
        to_act__user__isnull=False,
        updated_at__lte=timezone.now() - REMIND_AFTER,
    )
    present = set(presence.open_connections().values_list("player_id", "room"))
    for seen in list(waiting.only("id", "to_act", "sequence")):
        if (seen.to_act_id, seen.topic) in present:
            continue
        with transaction.atomic():
            match = lock(seen.id)
            seat = match.state.to_act
            if match.sequence != seen.sequence or match.reminded or seat is None:
                continue
            match.reminded = True
            match.save(update_fields=["reminded"])
            tell(match, seat, notices.YourTurn)


def forget_old_challenges() -> None:
    OpenChallenge.objects.filter(expires_at__lt=timezone.now()).delete()
