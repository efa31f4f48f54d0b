"""Work that beat does now and then."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts import services as accounts
from games.dice import deals_of
from games.models import Match, OpenChallenge, RollTally

from .writing import lock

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
            line = _("It is your turn against %(name)s.") % {"name": match.players[1 - seat]}
            accounts.notify(match.players[seat], line, match.get_absolute_url(), key=match.topic)


def tally_rolls() -> None:
    """Add the rolls of matches that have ended to the site's count and to their players'."""
    for match_id in list(Match.objects.filter(tally_due=True).values_list("id", flat=True)):
        with transaction.atomic():
            # Holding the site's row makes all who tally take turns.
            site, __ = RollTally.objects.select_for_update().get_or_create(player=None)
            match = lock(match_id)
            if not match.tally_due:
                continue
            own = [RollTally.objects.get_or_create(player=player)[0] for player in match.players]
            for tally in (site, *own):
                tally.counts = tally.counts or [0] * 36
            for deal in deals_of(match):
                index = (deal["dice"][0] - 1) * 6 + deal["dice"][1] - 1
                site.counts[index] += 1
                # An opening throw is one die from each player, so it is neither's.
                if deal.get("opening") is False:
                    own[deal["seat"]].counts[index] += 1
            RollTally.objects.bulk_update([site, *own], ["counts"])
            match.tally_due = False
            match.save(update_fields=["tally_due"])


def forget_old_challenges() -> None:
    OpenChallenge.objects.filter(expires_at__lt=timezone.now()).delete()
