"""A match as the API, the socket and the page show it."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from games.engine import Event, Phase, State, allowed_actions, play_graph
from games.engine.codec import encode
from games.engine.notation import write_play
from games.models import Match

Json = dict[str, Any]

# A play is shown as an event, and then as the last play of several states.
_written = lru_cache(maxsize=2000)(write_play)


def snapshot(match: Match, events: Sequence[Event] = ()) -> Json:
    """All that any viewer may need, worked out once. `seen_from` takes one viewer's part."""
    state = match.state
    online = match.source == Match.Source.ONLINE
    actions: list[list[str]] = [
        encode(allowed_actions(state, seat)) if online else [] for seat in (0, 1)
    ]
    plays = None
    if state.game.dice and any("play" in allowed for allowed in actions):
        position = state.game.position
        plays = {"nodes": play_graph(position, state.game.dice), "race": position.is_race}
    return {"type": "state", "public": _public(match, events), "actions": actions, "plays": plays}


def seen_from(taken: Json, seat: int | None) -> Json:
    actions = [] if seat is None else taken["actions"][seat]
    plays = taken["plays"] if "play" in actions else None
    return {**taken["public"], "seat": seat, "actions": actions, "plays": plays}


def state_for(match: Match, seat: int | None) -> Json:
    return seen_from(snapshot(match), seat)


def rematch_offer(rematch: Match | None) -> Json:
    """For the page of the match before: the rematch that is on offer, or that none is."""
    if rematch is None or rematch.challenger is None:
        return {"type": "rematch", "url": None, "by": None}
    return {"type": "rematch", "url": rematch.get_absolute_url(), "by": rematch.challenger.name}


def _public(match: Match, events: Sequence[Event]) -> Json:
    state, now = match.state, time.time()
    game, rules, result = state.game, state.rules, match.result
    names = [player.name for player in match.players]
    winner = next((p.name for p in match.players if result and p.pk == result.winner_id), None)
    pips = game.position.pips

    def name(seat: int | None) -> str | None:
        return None if seat is None else names[seat]

    return {
        "id": match.id,
        "status": match.status,
        "players": names,
        "length": rules.length,
        "variant": rules.variant,
        "score": match.score or [0, 0],
        "winner": winner,
        "ending": result.ending if result else None,
        "decision": state.decision,
        "on_roll": name(game.on_roll) if state.is_playing else None,
        "to_act": name(state.to_act),
        "position_id": game.position.id,
        "dice": encode(game.dice),
        "cube": {"value": game.cube.value, "owner": name(game.cube.owner)},
        "crawford": game.crawford,
        "sequence": match.sequence,
        "source": match.source,
        "ready": list(state.ready),
        "left": list(state.left),
        "ready_by": state.deadline if rules.compulsory and state.phase is Phase.WAITING else None,
        "rated": match.rated,
        "private": match.private,
        "tutored": match.tutored,
        "bots": [player.is_program for player in match.players],
        "rules": {"cube": rules.cube, "jacoby": rules.jacoby, "beavers": rules.beavers},
        "game": game.number,
        "commitment": match.commitment,
        "board": [list(side) for side in game.sides],
        "opening": list(rules.opening.mine),
        "pips": list(reversed(pips) if game.on_roll else pips),
        "offer": _offer(state),
        "declined": _declined(state),
        "clock": _clock(state, now),
        "pause": _pause(state),
        "server_time": now,
        "last_play": _with_text(game.last_turn) if game.last_turn else None,
        "last_game": encode(state.last_game),
        "events": [{"seat": None, **_with_text(event)} for event in events],
    }


def _with_text(value: Any) -> Json:
    data: Json = encode(value)
    return data if value.moves is None else {**data, "text": _written(value.moves)}


def _offer(state: State) -> Json | None:
    seat = state.game.on_roll
    if level := state.offered_resignation:
        points = state.value_of(level)
        return {"kind": "resignation", "seat": seat, "level": level.value, "points": points}
    if state.phase is Phase.DOUBLED:
        return {"kind": "double", "seat": seat, "level": None, "points": state.game.cube.value}
    return None


def _declined(state: State) -> str | None:
    """The resignation that was turned down in this turn."""
    resignation = state.resignation
    return resignation.level.value if resignation and not resignation.open else None


def _clock(state: State, now: float) -> Json | None:
    if state.rules.clock is None:
        return None
    clock = state.clock.at(now)
    return {
        "delay": clock.delay,
        "reserve": [round(reserve, 3) for reserve in clock.reserves],
        "running": clock.running,
        "delay_left": round(clock.delay_left, 3),
    }


def _pause(state: State) -> Json | None:
    pause = state.pause
    if not pause.paused and pause.asking is None:
        return None
    until = None if pause.held else pause.until
    return {"paused": pause.paused, "asking": pause.asking, "until": until, "held": pause.held}
