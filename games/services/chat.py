"""Two rooms to a match, so that nobody can whisper a play to the players."""

import re
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, User
from common import live
from common.errors import Forbidden, Invalid
from common.limits import Limit
from games.models import ChatLine

from .records import find_match
from .telling import tell_of_chat

LINES = Limit("chat", 10, 20)
LONGEST_LINE = 300
LINES_SHOWN = 200
KEY = re.compile(r"[A-Za-z0-9]{0,32}")


@transaction.atomic
def say(match_id: str, author: Player, text: str, key: str = "") -> ChatLine:
    """Add a line, unless the author has already sent one with this `key`."""
    if author.user_id is None:
        raise Forbidden(_("Sign in to chat."), code="not_authenticated")
    match = find_match(match_id, author)
    text = "".join(letter for letter in " ".join(text.split()) if _is_text(letter))
    if not 0 < len(text) <= LONGEST_LINE:
        raise Invalid(_("A line of chat is 1 to 300 characters."))
    if not KEY.fullmatch(key):
        raise Invalid(_("A line's key is up to 32 letters and digits."))
    # The lock makes two copies of a line, on an old connection and a new one, take turns.
    user = User.objects.select_for_update(no_key=True).get(pk=author.user_id)
    if key and (said := author.chat_lines.filter(key=key).first()):
        return said
    if user.is_muted:
        raise Forbidden(_("A moderator has muted you for now."), code="muted")
    LINES.count(author.pk)
    room = ChatLine.Room.PLAYERS if author in match.players else ChatLine.Room.SPECTATORS
    line = match.chat.create(author=author, room=room, text=text, key=key)
    if room == ChatLine.Room.PLAYERS:
        tell_of_chat(match, line)
    # Sockets fetch the line themselves, so that who may read it is decided in one place.
    live.publish(match.topic, {"type": "chat", "id": line.pk})
    return line


def lines_for(
    match_id: str, reader: Player | None, only: int | None = None
) -> list[dict[str, Any]]:
    """The latest lines that a reader of the match may see, oldest first."""
    match = find_match(match_id, reader)
    if reader is None and not match.is_over:
        return []  # A player who has signed out looks like any other visitor.
    lines = match.chat.select_related("author").filter(Q() if only is None else Q(pk=only))
    if reader not in match.players:
        lines = lines.filter(room=ChatLine.Room.SPECTATORS)
    elif not match.is_over:
        lines = lines.filter(room=ChatLine.Room.PLAYERS)
    if reader:
        lines = lines.exclude(author__blocked_by__player=reader)
    return [_shown(line) for line in reversed(lines.order_by("-id")[:LINES_SHOWN])]


def quote(line_id: str, author: Player, reader: Player) -> str:
    """A line of this author's, if the reader could read it where it was said."""
    if not (line_id.isascii() and line_id.isdigit() and len(line_id) < 16):
        return ""
    line = author.chat_lines.filter(pk=line_id).first()
    return line.text if line and lines_for(line.match_id, reader, line.pk) else ""


def _shown(line: ChatLine) -> dict[str, Any]:
    return {
        "id": line.pk,
        "author": line.author.name,
        "room": line.room,
        "text": line.text,
        "key": line.key,
        "at": line.at.timestamp(),
    }


def _is_text(letter: str) -> bool:
    # The joiner is invisible, but holds many emoji together.
    return letter.isprintable() or letter == "\N{ZERO WIDTH JOINER}"
