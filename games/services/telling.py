"""Telling the players of a match what they were not there to see."""

from typing import Any

from django.utils.text import Truncator

from accounts import presence
from accounts.models import Player
from activity import services as activity
from games import notices
from games.engine import Action, Ending, Kind, Phase
from games.engine.actions import OFFICIAL
from games.models import ChatLine, Match


def tell(match: Match, seat: int, kind: type[notices.MatchNotice], **more: Any) -> None:
    players = match.players
    activity.record(kind(subject=match, to=players[seat], opponent=players[1 - seat], **more))


def tell_of_ending(match: Match, action: Action) -> None:
    """Take out the line that said that the match was waiting, and tell whoever missed its end."""
    activity.retract(match.topic)
    for seat, player in enumerate(match.players):
        acted = action.kind not in OFFICIAL and action.seat == seat
        outcome = "" if acted or not player.user_id else _outcome(match, seat, action.kind)
        if outcome and not presence.is_in(player, match.topic):
            own, other = match.state.score[seat], match.state.score[1 - seat]
            tell(match, seat, notices.MatchEnded, outcome=outcome, own=own, other=other)


def tell_of_chat(match: Match, line: ChatLine) -> None:
    """Tell a player of what their opponent said while they did not have the match open."""
    seat = 1 - match.players.index(line.author)
    reader = match.players[seat]
    if presence.is_in(reader, match.topic) or reader.blocks.filter(blocked=line.author).exists():
        return
    tell(match, seat, notices.ChatLeft, actor=line.author, text=Truncator(line.text).chars(80))


def note_visit(match: Match, player: Player) -> bool:
    """A player has opened their match, so its lines are read. Says if chat was left for them."""
    chat = notices.chat_key(match)
    unread = player.notifications.filter(read=False, key__in=[match.topic, chat])
    if keys := list(unread.values_list("key", flat=True)):
        activity.mark_read(player, *keys)
    return chat in keys


def _outcome(match: Match, seat: int, cause: Kind) -> str:
    state = match.state
    if state.phase is Phase.CANCELLED:
        return _cancellation(match, seat, cause)
    if cause is Kind.AWARD or (state.winner is None and state.ending is Ending.PLAYED):
        return "ended"
    side = "won" if state.winner == seat else "lost"
    if state.ending in (Ending.TIMEOUT, Ending.FORFEIT):
        return f"{side}_{state.ending}"
    return "won_resigned" if state.ending is Ending.RESIGNED else side


def _cancellation(match: Match, seat: int, cause: Kind) -> str:
    """Nothing for somebody who never answered a challenge: theirs just goes away."""
    challenged = match.challenger_id == match.players[1 - seat].pk
    if challenged and not match.state.turned_up[seat]:
        return ""
    if cause is Kind.EXPIRE:
        return "expired"
    declined = cause is Kind.CANCEL and match.challenger_id == match.players[seat].pk
    return "declined" if declined else "called_off"
