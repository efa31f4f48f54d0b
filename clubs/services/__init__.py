"""Every write to clubs, and who may do what in one."""

from .access import (
    directed_by,
    directs,
    feed_key,
    feed_reader,
    find_joinable_club,
    is_banned,
    is_invitation,
    membership_of,
    require_club,
    require_directed,
    require_director,
    require_membership,
    require_owner,
)
from .bans import ban, lift_ban
from .founding import SETTINGS, create_club, edit_club, replace_invitation, set_logo
from .guests import add_guest, guest_named, members_named, note_email
from .members import drop_application, invite, join, leave, refuse, remove, require_member, way_in
from .roles import appoint_owner, report_lost_owner, set_role

__all__ = [
    "SETTINGS",
    "add_guest",
    "appoint_owner",
    "ban",
    "create_club",
    "directed_by",
    "directs",
    "drop_application",
    "edit_club",
    "feed_key",
    "feed_reader",
    "find_joinable_club",
    "guest_named",
    "invite",
    "is_banned",
    "is_invitation",
    "join",
    "leave",
    "lift_ban",
    "members_named",
    "membership_of",
    "note_email",
    "refuse",
    "remove",
    "replace_invitation",
    "report_lost_owner",
    "require_club",
    "require_directed",
    "require_director",
    "require_member",
    "require_membership",
    "require_owner",
    "set_logo",
    "set_role",
    "way_in",
]
