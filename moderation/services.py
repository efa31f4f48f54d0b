"""What players can do about each other, and what moderators can do about them."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Follow, Player, Profile, User
from accounts.services import recheck_sockets, require_administrator, set_picture
from activity import services as activity
from common.errors import Forbidden, Invalid, NotFound
from common.limits import Limit
from moderation import signals
from moderation.models import Block, Complaint
from moderation.notices import Reported, moderators_over

logger = logging.getLogger(__name__)

COMPLAINTS = Limit("complaints", 20, 3600)


def block(player: Player, other: Player) -> None:
    if other == player or other.user_id is None:
        raise Invalid(_("You can block only other people."))
    Block.objects.get_or_create(player=player, blocked=other)
    pair = [player, other]
    Follow.objects.filter(player__in=pair, followed__in=pair).delete()


def unblock(player: Player, other: Player) -> None:
    Block.objects.filter(player=player, blocked=other).delete()


def either_blocks(one: Player, other: Player) -> bool:
    return Block.objects.filter(
        Q(player=one, blocked=other) | Q(player=other, blocked=one)
    ).exists()


def require_voice(player: Player) -> None:
    if player.user and player.user.is_muted:
        raise Forbidden(_("A moderator has muted you for now."), code="muted")


@transaction.atomic
def complain(reporter: Player, subject: Player, text: str, quote: str = "") -> Complaint:
    if subject == reporter or subject.user_id is None:
        raise Invalid(_("You can report only other people."))
    COMPLAINTS.count(reporter.pk)
    activity.record(Reported(player=subject))
    return Complaint.objects.create(reporter=reporter, subject=subject, text=text, quote=quote)


def complaints_for(moderator: User) -> QuerySet[Complaint]:
    """All but those about the moderator: even a report's words can give its writer away."""
    return Complaint.objects.exclude(subject__user=moderator).select_related("reporter", "subject")


def close_complaint(moderator: User, complaint_id: int) -> None:
    complaint = complaints_for(moderator).filter(pk=complaint_id).first()
    if complaint is None:
        raise NotFound(_("There is no such report."))
    administrators = moderators_over(complaint.subject).filter(user__is_superuser=True)
    # A report about the only administrator has nobody higher to go to.
    require_power(moderator, complaint.subject.user if administrators.exists() else None)
    if complaint.subject.user is None:
        complaint.delete()
    elif complaint.closed_by is None:
        complaint.closed_by = moderator.player
        complaint.save(update_fields=["closed_by"])


def mute(moderator: User, user: User, days: int) -> None:
    """Keep somebody out of every chat for a while; 0 days lets them back in."""
    require_power(moderator, user)
    user.muted_until = timezone.now() + timedelta(days=days) if days else None
    user.save(update_fields=["muted_until"])
    logger.info("%s muted %s for %s days", moderator, user, days)


def remove_picture(moderator: User, user: User) -> None:
    require_power(moderator, user)
    set_picture(user.player, None)
    logger.info("%s removed the picture of %s", moderator, user)


def remove_words(moderator: User, user: User) -> None:
    """Take the real name and the few words off somebody's profile."""
    require_power(moderator, user)
    Profile.objects.filter(player=user.player).update(real_name="", about="")
    logger.info("%s removed the real name and the words of %s", moderator, user)


def suspend(moderator: User, user: User, suspended: bool = True) -> None:
    """Stop somebody from signing in or using a token, at once. Their history stays."""
    require_power(moderator, user)
    if user.is_active != suspended:
        return
    user.is_active = not suspended
    user.save(update_fields=["is_active"])
    recheck_sockets(user.pk)
    if suspended:
        signals.suspended.send(User, player=user.player)
    logger.info("%s %s %s", moderator, "suspended" if suspended else "reinstated", user)


def set_role(administrator: User, user: User, role: str) -> None:
    """Make somebody a `player`, a `moderator` or an `administrator`."""
    require_administrator(administrator)
    require_power(administrator, user)
    user.is_superuser = role == "administrator"
    user.is_staff = role in ("administrator", "moderator")
    user.save(update_fields=["is_superuser", "is_staff"])
    logger.info("%s gave %s the role of %s", administrator, user, role)


def require_power(moderator: User, user: User | None) -> None:
    if not moderator.is_staff:
        raise Forbidden(_("Only a moderator can do that."))
    if user == moderator:
        raise Invalid(_("You cannot do that to yourself."))
    if user and user.is_staff and not moderator.is_superuser:
        raise Forbidden(_("Only an administrator can do that to a moderator."))
