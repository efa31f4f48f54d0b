"""API tokens and password-reset links."""

import logging

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts.authentication import READ_ONLY_PREFIX
from accounts.models import Player, User
from accounts.signals import others_shut_out
from common import live
from common.errors import Invalid

from .players import require_administrator

logger = logging.getLogger(__name__)


def create_token(player: Player, *, read_only: bool = False) -> str:
    """A new API token. Only its hash is stored, so it can be shown just this once."""
    if player.user is None:
        raise Invalid(_("%(name)s has no account, so cannot have a token.") % {"name": player})
    __, token = AuthToken.objects.create(player.user, prefix=READ_ONLY_PREFIX if read_only else "")
    return str(token)


def revoke_token(user: User, token_key: str) -> None:
    AuthToken.objects.filter(user=user, token_key=token_key).delete()
    recheck_sockets(user.pk)


def shut_out_others(user: User) -> None:
    """After a new password: whoever knew the old one may have made a token, or opened a socket."""
    AuthToken.objects.filter(user=user).delete()
    others_shut_out.send(User, user=user)
    recheck_sockets(user.pk)


def recheck_sockets(user_id: int) -> None:
    """Close those of a user's open sockets whose login or token no longer holds."""
    live.publish(f"user.{user_id}", {"type": "recheck"})


def password_reset_path(administrator: User, user: User) -> str:
    """A link to hand over that sets a new password: once, and within three days."""
    require_administrator(administrator)
    logger.info("%s made a password link for %s", administrator, user)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset_confirm", args=[uid, default_token_generator.make_token(user)])
