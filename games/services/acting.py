"""`act`, through which people, bots and programs all play."""

import re
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from common.errors import Conflict, Forbidden, Invalid, NotFound
from games import presenting
from games.engine import Action, Kind, Level, Phase
from games.engine.actions import GAME_KINDS, PLAYERS_KINDS, TIMELESS, Via
from games.models import Match
from games.terms import has_live_clock

from .challenges import require_willing
from .deadlines import credit_outages, enforce_deadline
from .loading import lock, lock_for_a_move
from .readiness import call_back, lapse_absent
from .writing import advance

SEED = re.compile(r"[A-Za-z0-9]{1,128}")
# A shorter wait is not worth a place in the log.
NOTICEABLE_WAIT = timedelta(seconds=0.1)


def act(
    match_id: str,
    player: Player,
    action: Kind,
    decision: int | None = None,
    *,
    play: str = "",
    level: Level | None = None,
    seed: str | None = None,
    on_page: bool = False,
    via: Via | None = None,
    arrived: datetime | None = None,
) -> presenting.Json:
    """Take a player's action, and return the new state as they see it.

    `decision` must be that of the state that the player was looking at. A turn check alone would
    not stop a duplicate: a player acts twice running, and a late roll is legal again next turn.
    A "ready" for a live clock that is given `on_page` holds only while the player stays there.
    The player's clock stops when the action `arrived`, however long it then waits for a lock.
    """
    arrived = arrived or timezone.now()
    with transaction.atomic():
        match = lock_for_a_move(match_id) if action in GAME_KINDS else lock(match_id)
        seat = _seat(match, player)
        now = timezone.now()
        credit_outages(match, now)
        arrived = max(arrived, match.updated_at)
        # The refusal waits for the commit: raised here, it would undo the loss on time.
        too_late = enforce_deadline(match, arrived, now)
        if not too_late:
            _check(match, action, decision, via)
            if match.reminded or match.state.phase is Phase.WAITING:
                activity.mark_read(player, match.topic)
            waited_from = _waited_from(match, arrived, now)
            if action is Kind.READY:
                taken = _get_ready(match, seat, seed, on_page, waited_from, now)
            else:
                made = Action(action, seat, play, level, time=waited_from, via=via)
                taken = advance(match, made, now)
    if too_late:
        raise Conflict(_("Time ran out before that arrived."), code="out_of_time")
    return presenting.seen_from(taken, seat)


def _seat(match: Match, player: Player) -> int:
    seat = match.seat_of(player)
    if seat is None and match.is_private:
        raise NotFound(_("There is no such match."))
    if seat is None:
        raise Forbidden(_("You are not playing in this match."), code="not_seated")
    return seat


def _check(match: Match, action: Kind, decision: int | None, via: Via | None) -> None:
    if action not in PLAYERS_KINDS:
        raise Invalid(_("Players cannot do that."))
    if match.source != Match.Source.ONLINE:
        raise Invalid(_("This match is not played on the site."))
    if via is Via.TOKEN and action in GAME_KINDS and match.state.rules.people_only:
        raise Forbidden(
            _("This event is for people only. Play on the match’s page, not with a token."),
            code="people_only",
        )
    if action in TIMELESS:
        return
    if decision is None:
        raise Invalid(_("Send the decision number of the state that you are answering."))
    if decision != match.state.decision:
        raise Conflict(_("The match has moved on since you saw it."), code="stale")


def _waited_from(match: Match, arrived: datetime, now: datetime) -> float | None:
    if match.deadline is None or (now < match.deadline and now - arrived < NOTICEABLE_WAIT):
        return None
    return max(arrived, match.updated_at).timestamp()


def _get_ready(
    match: Match,
    seat: int,
    seed: str | None,
    on_page: bool,
    waited_from: float | None,
    now: datetime,
) -> presenting.Json:
    if match.state.phase is Phase.WAITING and not match.event_url:
        require_willing(match.players[seat], match.players[1 - seat])
    lapse_absent(match, now)
    if seed and match.state.phase is Phase.WAITING:
        _set_seed(match, seat, seed)
    lapses = on_page and has_live_clock(match.state.rules)
    taken = advance(match, Action(Kind.READY, seat, time=waited_from, on_page=lapses), now)
    call_back(match, seat)
    return taken


def _set_seed(match: Match, seat: int, seed: str) -> None:
    if not SEED.fullmatch(seed):
        raise Invalid(_("A seed is up to 128 letters and digits."))
    match.player_seeds[seat] = seed
