"""How the stand-ins play: on the site as anybody does, or away from it for a reported result."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts import presence
from accounts.models import Player
from analysis import services as analysis
from bots.choosing import choose, play_match
from bots.levels import Level
from common.errors import Refusal
from games import services as games
from games.engine import CommittedDice, Kind, Phase, Rules, TimeControl
from games.formats import MatchRecord, record_of
from games.models import Match, OpenChallenge
from games.services.telling import tell
from games.terms import DAY

from .models import Demo, StandIn
from .notices import UnratedOnly

# A sixth of the usual analysis's work. Each report says how deep it went.
PLIES = 1
EXHIBITION = Rules(7)
# The lobby shows a challenge from somebody who is offline only if it has days a turn.
CHALLENGE = Rules(3, clock=TimeControl(reserve=0, delay=2 * DAY))
_ACTIONS_A_VISIT = 20

StandIns = dict[int, StandIn]


def stand_ins() -> StandIns:
    """By player id."""
    return StandIn.objects.select_related("player").in_bulk()


def play_online(match: Match, cast: StandIns, actions: int | None = None) -> Match:
    """Act for the stand-ins until it is not their turn, or they have taken so many actions."""
    players = match.players
    if match.state.phase is Phase.WAITING:
        for player, ready in zip(players, match.state.ready, strict=True):
            if player.pk in cast and not ready:
                games.act(match.id, player, Kind.READY, seed=secrets.token_hex(8))
    taken = 0
    while (match := games.find_match(match.id, players[0])).to_act_id in cast and taken != actions:
        assert match.to_act_id
        stand_in = cast[match.to_act_id]
        action = choose(match.state, stand_in.level)
        with transaction.atomic():
            seen = games.act(
                match.id, stand_in.player, action.kind, match.state.decision, play=action.play
            )
            # Before the commit, or the site would queue its own, slower analysis.
            if seen["status"] == "finished" and all(player.pk in cast for player in players):
                analysis.queue_report(Match.objects.get(pk=match.id), PLIES)
        taken += 1
    return match


def play_offline(levels: Sequence[Level], length: int) -> MatchRecord:
    """A match that the site does not see, as in a club's room or on another site."""
    rules, dice = Rules(length), CommittedDice(secrets.token_bytes(32))
    events = play_match(rules, (levels[0], levels[1]), dice)
    return record_of(rules, ("", ""), events, date=timezone.localdate().isoformat())


def take_turns() -> None:
    """Answer whoever plays or challenges a stand-in, and play on where somebody is watching."""
    cast = stand_ins()
    going = Match.objects.filter(
        status__in=[Match.Status.WAITING, Match.Status.PLAYING],
        source=Match.Source.ONLINE,
        seats__player__in=list(cast),
    )
    for match in going.distinct().with_players():
        # The opponent resigned, a director ruled, or another worker was quicker.
        with suppress(Refusal):
            if match.rated and match.challenger_id and match.challenger_id not in cast:
                _decline(match)
            elif match.event_url or not all(player.pk in cast for player in match.players):
                play_online(match, cast, _ACTIONS_A_VISIT)
            elif not match.started_at or presence.open_connections().filter(room=match.topic):
                play_online(match, cast, 2)


@transaction.atomic
def restock(demo: Demo) -> None:
    """See that there is a match to watch and a challenge to accept."""
    if not Demo.objects.select_for_update().filter(pk=demo.pk):
        return
    members = list(
        Player.objects.filter(stand_in__isnull=False, user__is_active=True).order_by("pk")
    )
    if len(members) < 4:
        return
    if not exhibition():
        games.create_match(members[1:3], EXHIBITION, rated=False)
    if not open_challenge():
        games.open_challenge(members[3], CHALLENGE, rated=False)


def exhibition() -> Match | None:
    """The friendly between two stand-ins that is there to be watched."""
    going = Match.objects.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])
    return (
        going.filter(event_url="", seats__index=0, seats__player__stand_in__isnull=False)
        .filter(seats__index=1, seats__player__stand_in__isnull=False)
        .first()
    )


def open_challenge() -> OpenChallenge | None:
    return OpenChallenge.objects.filter(
        challenger__stand_in__isnull=False, match=None, expires_at__gt=timezone.now()
    ).first()


def _decline(match: Match) -> None:
    """A real rating that hung on a stand-in's would keep the demo's matches for good."""
    games.act(match.id, match.players[1], Kind.CANCEL)
    tell(match, 0, UnratedOnly)
