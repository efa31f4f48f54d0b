"""Every write to accounts, and the look-ups that other apps share."""

from .branding import branding
from .held_names import HELD_FOR, forget_held_names, hold_name
from .players import (
    create_bot,
    create_guest,
    find_player,
    first_administrator_path,
    guest_name,
    make_first_administrator,
    mark_as_bot,
    player_of,
    require_administrator,
    require_player,
    search_player,
    set_email,
    setup_link_is_open,
    sign_up,
    signed_in_player,
    signed_in_user,
)
from .preferences import preferences_of, set_preferences
from .profiles import edit_profile, note_caught_up, profile_of, replace_picture, set_picture
from .site import (
    edit_site,
    invitation_path,
    is_invited,
    set_sign_up,
    site_settings,
    visitors_may_play,
)
from .tokens import (
    create_token,
    password_reset_path,
    recheck_sockets,
    revoke_token,
    shut_out_others,
)
from .visitors import create_visitor, player_or_visitor, visitor_in

__all__ = [
    "HELD_FOR",
    "branding",
    "create_bot",
    "create_guest",
    "create_token",
    "create_visitor",
    "edit_profile",
    "edit_site",
    "find_player",
    "first_administrator_path",
    "forget_held_names",
    "guest_name",
    "hold_name",
    "invitation_path",
    "is_invited",
    "make_first_administrator",
    "mark_as_bot",
    "note_caught_up",
    "password_reset_path",
    "player_of",
    "player_or_visitor",
    "preferences_of",
    "profile_of",
    "recheck_sockets",
    "replace_picture",
    "require_administrator",
    "require_player",
    "revoke_token",
    "search_player",
    "set_email",
    "set_picture",
    "set_preferences",
    "set_sign_up",
    "setup_link_is_open",
    "shut_out_others",
    "sign_up",
    "signed_in_player",
    "signed_in_user",
    "site_settings",
    "visitor_in",
    "visitors_may_play",
]
