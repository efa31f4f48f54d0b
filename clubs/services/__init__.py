"""Every write to clubs, and who may do what in one."""

from .access import (
    directed_by,
    directs,
    feed_key,
    feed_reader,
    membership_of,
    require_club,
    require_directed,
    require_director,
    require_door,
    require_owner,
    tell_directors,
)
from .founding import SETTINGS, create_club, edit_club
from .guests import add_guest, guest_name, guest_named, members_named, note_email, replace_guest
from .members import invite, join, leave, remove, require_member, set_role

__all__ = [
    "SETTINGS",
    "add_guest",
    "create_club",
    "directed_by",
    "directs",
    "edit_club",
    "feed_key",
    "feed_reader",
    "guest_name",
    "guest_named",
    "invite",
    "join",
    "leave",
    "members_named",
    "membership_of",
    "note_email",
    "remove",
    "replace_guest",
    "require_club",
    "require_directed",
    "require_director",
    "require_door",
    "require_member",
    "require_owner",
    "set_role",
    "tell_directors",
]
