"""How each person wants to be told of each category of notice."""

from collections.abc import Collection, Mapping

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import set_preferences
from activity.categories import USUAL, Category, Channels
from activity.models import Choice
from activity.notices import KINDS
from common.errors import NotFound

_UNSUBSCRIBING = "unsubscribe"


def choices_of(player: Player) -> dict[str, Channels]:
    """By category."""
    own = {row.category: row.channels for row in Choice.objects.filter(player=player)}
    return {name: own.get(name, USUAL[name]) for name in Category.values}


def channels_of(players: Collection[Player], category: str) -> dict[Player, Channels]:
    rows = Choice.objects.filter(player__in=players, category=category)
    own = {row.player_id: row.channels for row in rows}
    return {player: own.get(player.pk, USUAL[category]) for player in players}


@transaction.atomic
def choose(player: Player, changes: Mapping[str, Mapping[str, bool]]) -> None:
    """`changes` has some of the channels of some of the categories."""
    for category, before in choices_of(player).items():
        if (after := before._replace(**changes.get(category, {}))) != before:
            Choice.objects.update_or_create(
                player=player, category=category, defaults=after._asdict()
            )
        if before.mail and not after.mail:
            kinds = [kind for kind, notice in KINDS.items() if notice.category == category]
            player.notifications.filter(mail_due=True, fact__kind__in=kinds).update(mail_due=False)


def stop_mail(player: Player) -> None:
    set_preferences(player, email_notifications=False)


def unsubscribe_path(player: Player, category: str) -> str:
    """A link that needs no login, and can do nothing but stop mail."""
    token = signing.Signer(salt=_UNSUBSCRIBING, sep=".").sign(f"{player.pk}-{category}")
    return reverse("activity:unsubscribe", args=[token])


def unsubscriber(token: str) -> tuple[Player, Category]:
    try:
        pk, __, category = signing.Signer(salt=_UNSUBSCRIBING, sep=".").unsign(token).partition("-")
        return Player.objects.get(pk=pk, user__isnull=False), Category(category)
    except (signing.BadSignature, Player.DoesNotExist) as error:
        detail = _("That link no longer works. Sign in, and turn mail off in your settings.")
        raise NotFound(detail) from error
