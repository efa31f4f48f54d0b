"""Telling the players of a match what they were not there to see.

A match has one line in a player's inbox for how it stands, and one for its chat.
"""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import presence
from accounts import services as accounts
from accounts.models import Block, Player
from games.engine import Action, Ending, Kind, Phase
from games.engine.actions import OFFICIAL
from games.models import ChatLine, Match


def tell_of_ending(match: Match, action: Action) -> None:
    """Take out the line that said that the match was waiting, and tell whoever missed its end."""
    for seat, player in enumerate(match.players):
        if player.user_id is None:
            continue
        player.notifications.filter(key=match.topic).delete()
        acted = action.kind not in OFFICIAL and action.seat == seat
        line = "" if acted else _ending(match, seat, action.kind)
        if line and not presence.is_in(player, match.topic):
            score = match.state.score
            words = {"name": match.players[1 - seat], "score": f"{score[seat]}–{score[1 - seat]}"}
            accounts.notify(player, line % words, match.get_absolute_url(), key=match.topic)


def tell_of_chat(match: Match, line: ChatLine) -> None:
    """Tell a player of what their opponent said while they did not have the match open."""
    [reader] = (player for player in match.players if player != line.author)
    if presence.is_in(reader, match.topic):
        return
    if not Block.objects.filter(player=reader, blocked=line.author).exists():
        words = {"name": line.author, "text": Truncator(line.text).chars(80)}
        text = _("%(name)s wrote in your match: “%(text)s”") % words
        accounts.notify(reader, text, f"{match.get_absolute_url()}#chat", key=_chat_key(match))


def note_visit(match: Match, player: Player) -> bool:
    """A player has opened their match, so its lines are read. Says if chat was left for them."""
    unread = player.notifications.filter(read=False, key__in=[match.topic, _chat_key(match)])
    keys = list(unread.values_list("key", flat=True))
    for key in keys:
        accounts.dismiss(player, key)
    return _chat_key(match) in keys


def _chat_key(match: Match) -> str:
    return f"{match.topic}.chat"


def _ending(match: Match, seat: int, cause: Kind) -> str:
    state = match.state
    if state.phase is Phase.CANCELLED:
        return _cancellation(match, seat, cause)
    if cause is Kind.AWARD or (state.winner is None and state.ending is Ending.PLAYED):
        return _("Your match against %(name)s has ended.")
    won = state.winner == seat
    match state.ending:
        case Ending.TIMEOUT if won:
            return _("You won your match: %(name)s ran out of time.")
        case Ending.TIMEOUT:
            return _("You lost your match against %(name)s on time.")
        case Ending.FORFEIT if won:
            return _("You won your match: %(name)s forfeited.")
        case Ending.FORFEIT:
            return _("You forfeited your match against %(name)s by not turning up in time.")
        case Ending.RESIGNED:
            return _("You won your match: %(name)s resigned.")
    if won:
        return _("You won your match against %(name)s, %(score)s.")
    return _("You lost your match against %(name)s, %(score)s.")


def _cancellation(match: Match, seat: int, cause: Kind) -> str:
    """Nothing for somebody who never answered a challenge: theirs just goes away."""
    challenged = match.challenger_id == match.players[1 - seat].pk
    if challenged and not match.state.turned_up[seat]:
        return ""
    if cause is Kind.EXPIRE:
        return _("Your match against %(name)s did not start in time, and was called off.")
    if cause is Kind.CANCEL and match.challenger_id == match.players[seat].pk:
        return _("%(name)s declined your challenge.")
    return _("Your match against %(name)s was called off.")
