"""Every write to accounts, and the look-ups that other apps share."""

from .branding import branding
from .inbox import dismiss, mail_notifications, notify, read_inbox
from .leaving import erase
from .moderation import (
    block,
    close_report,
    either_blocks,
    mute,
    report,
    set_role,
    suspend,
    unblock,
)
from .players import (
    create_bot,
    create_guest,
    find_player,
    first_administrator_path,
    make_first_administrator,
    mark_as_bot,
    player_of,
    require_administrator,
    require_player,
    set_email,
    setup_link_is_open,
    sign_up,
    signed_in_player,
    signed_in_user,
)
from .preferences import preferences_of, set_preferences
from .site import (
    edit_site,
    invitation_path,
    is_invited,
    set_sign_up,
    site_settings,
    visitors_may_play,
)
from .tokens import create_token, password_reset_path, recheck_sockets, revoke_token
from .visitors import create_visitor, forget_visitor, player_or_visitor, visitor_in

__all__ = [
    "block",
    "branding",
    "close_report",
    "create_bot",
    "create_guest",
    "create_token",
    "create_visitor",
    "dismiss",
    "edit_site",
    "either_blocks",
    "erase",
    "find_player",
    "first_administrator_path",
    "forget_visitor",
    "invitation_path",
    "is_invited",
    "mail_notifications",
    "make_first_administrator",
    "mark_as_bot",
    "mute",
    "notify",
    "password_reset_path",
    "player_of",
    "player_or_visitor",
    "preferences_of",
    "read_inbox",
    "recheck_sockets",
    "report",
    "require_administrator",
    "require_player",
    "revoke_token",
    "set_email",
    "set_preferences",
    "set_role",
    "set_sign_up",
    "setup_link_is_open",
    "sign_up",
    "signed_in_player",
    "signed_in_user",
    "site_settings",
    "suspend",
    "unblock",
    "visitor_in",
    "visitors_may_play",
]
