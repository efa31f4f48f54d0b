from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from common.errors import Invalid
from games import notices
from games.dice import dice_of
from games.engine import Action, Kind, Rules, new_match
from games.engine.codec import encode
from games.engine.dice import NO_SEED
from games.models import Match, Seat
from games.terms import has_live_clock

from .telling import tell
from .writing import advance, announce, set_state


@transaction.atomic
def create_match(
    players: Sequence[Player],
    rules: Rules,
    *,
    rated: bool,
    private: bool = False,
    tutored: bool = False,
    source: str = Match.Source.ONLINE,
    ready_by: datetime | None = None,
    club: Club | None = None,
    event_name: str = "",
    event_url: str = "",
    time_zone: str = "",
    challenger: Player | None = None,
    rematch_of: Match | None = None,
) -> Match:
    """A match that waits for both players to be ready, and tells them so. Bots are ready at once.

    At `ready_by`, a `compulsory` match is forfeited by whoever has not turned up, and any other
    is cancelled. A match that is not online has no play, and waits for `record_result`.
    """
    if players[0] == players[1]:
        raise Invalid(_("A match needs two different players."))
    require_ratable(rules, rated)
    if rules.set_up and rated:
        raise Invalid(_("A match from a set-up position cannot be rated."))
    online = source == Match.Source.ONLINE
    people = not any(player.is_bot for player in players)
    if tutored and (rated or people):
        raise Invalid(_("The tutor helps only in unrated matches against the site's bots."))
    rules = replace(rules, pauses=people and has_live_clock(rules))
    match = Match(
        source=source,
        length=rules.length,
        rules=encode(rules),
        rated=rated,
        private=private,
        tutored=tutored,
        club=club,
        event_name=event_name[:200],
        event_url=event_url,
        time_zone=time_zone,
        challenger=challenger,
        rematch_of=rematch_of,
    )
    match.players = list(players)
    set_state(match, new_match(rules))
    if online:
        match.player_seeds = [NO_SEED, NO_SEED]
        match.commitment = dice_of(match).commitment
    match.save(force_insert=True)
    Seat.objects.bulk_create(
        Seat(match=match, index=index, player=player) for index, player in enumerate(players)
    )
    if online:
        time = ready_by.timestamp() if ready_by else None
        advance(match, Action(Kind.SET_READY_BY, time=time), timezone.now())
        announce(match)
        for seat, player in enumerate(players):
            if player.is_bot:
                advance(match, Action(Kind.READY, seat), timezone.now())
            elif player != challenger:
                tell(match, seat, _invitation(match))
    return match


def require_ratable(rules: Rules, rated: bool) -> None:
    if rated and not rules.length:
        raise Invalid(_("Unlimited play cannot be rated."))


def _invitation(match: Match) -> type[notices.MatchNotice]:
    if match.rematch_of_id:
        return notices.RematchOffered
    return notices.Challenged if match.challenger else notices.MatchReady
