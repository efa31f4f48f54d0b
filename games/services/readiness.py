"""A live clock starts only when both players are at the board.

So a "ready" that was given on the page lapses when its player leaves. Their socket says so as it
closes, the opponent's "ready" checks again, and beat finds those whose server died.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import presence
from games import notices
from games.engine import Action, Kind, Phase
from games.models import Match

from .deadlines import credit_outages
from .loading import lock
from .telling import tell
from .writing import advance


@transaction.atomic
def check_presence(match_id: str) -> None:
    lapse_absent(lock(match_id), timezone.now())


def check_all_presence() -> None:
    on_page = Q(stored_state__on_page__0=True) | Q(stored_state__on_page__1=True)
    for match in Match.objects.filter(on_page, status=Match.Status.WAITING).with_players():
        if _absent(match):
            check_presence(match.id)


@transaction.atomic
def step_away(match_id: str, seat: int) -> None:
    """A player's page is still open, but they have not looked at it for a while."""
    match = lock(match_id)
    if seat in _on_page(match):
        _lapse(match, seat, timezone.now())


def lapse_absent(match: Match, now: datetime) -> None:
    """In a locked match, take back the "ready" of whoever has left its page."""
    for seat in _absent(match):
        _lapse(match, seat, now)


def call_back(match: Match, seat: int) -> None:
    """Tell the opponent of a player who is now ready, if they have been and gone."""
    _tell_one_who_left(match, seat, notices.OpponentWaiting)


def _on_page(match: Match) -> list[int]:
    state = match.state
    return [seat for seat in (0, 1) if state.phase is Phase.WAITING and state.on_page[seat]]


def _absent(match: Match) -> list[int]:
    return [
        seat for seat in _on_page(match) if not presence.is_in(match.players[seat], match.topic)
    ]


def _lapse(match: Match, seat: int, now: datetime) -> None:
    credit_outages(match, now)
    advance(match, Action(Kind.LAPSE, seat), now)
    _tell_one_who_left(match, seat, notices.OpponentLeft)


def _tell_one_who_left(match: Match, seat: int, kind: type[notices.MatchNotice]) -> None:
    state, other = match.state, 1 - seat
    if state.left[other] and not state.ready[other]:
        tell(match, other, kind)
