"""What holds at every step of any match."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    Action,
    CommittedDice,
    Event,
    IllegalAction,
    Kind,
    Level,
    Rules,
    State,
    TimeControl,
    allowed_actions,
    apply,
    legal_plays,
    new_match,
)
from games.engine.actions import PLAYERS_KINDS
from games.engine.codec import decode, encode, encode_changes

WEIGHTS = {
    "roll": 100,
    "play": 100,
    "take": 6,
    "pass": 2,
    "double": 4,
    "resign": 0.02,
    "cancel": 0,
    "stop": 20,
}
CLOCKS = st.sampled_from([None, TimeControl(600, 12)])
RULES = st.builds(Rules, st.integers(1, 25), st.booleans(), clock=CLOCKS) | st.builds(
    Rules, st.just(0), jacoby=st.booleans(), beavers=st.booleans(), clock=CLOCKS
)


def random_action(state, rng):
    seat = state.ready.index(False) if state.to_act is None else state.to_act
    kinds = allowed_actions(state, seat)
    [kind] = rng.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    if kind is Kind.PLAY:
        return Action(
            kind, seat, str(rng.choice(legal_plays(state.game.position, state.game.dice)))
        )
    if kind is Kind.OFFER_RESIGNATION:
        least = state.resignation.level.factor if state.resignation else 0
        return Action(kind, seat, level=rng.choice(list(Level)[least:]))
    return Action(kind, seat)


def through_json(kind, value):
    return decode(kind, json.loads(json.dumps(encode(value))))


@settings(max_examples=12)
@given(RULES, st.integers(0, 2**32))
def test_whole_random_matches_keep_every_invariant(rules, seed):
    rng, dice = random.Random(seed), CommittedDice(seed.to_bytes(32, "big"))
    state, log, games = new_match(rules), [], []
    while not state.is_over:
        action, now = random_action(state, rng), len(log) * 1.5
        before = state
        state, events = apply(state, action, dice, now)
        log.append((through_json(Action, action), now))
        games += [event.result for event in events if event.result]

        assert [sum(side) for side in state.game.sides] == [15, 15]
        assert list(state.score) == [sum(g.points for g in games if g.winner == s) for s in (0, 1)]
        assert max(state.score) <= rules.length or not rules.length
        assert state.decision > before.decision or action.kind is Kind.READY
        assert encode_changes(before, encode(before), state) == encode(state)
        assert [through_json(Event, event) for event in events] == events
        if len(log) % 25 == 0:
            assert through_json(State, state) == state
            for seat in (0, 1):
                for kind in set(PLAYERS_KINDS) - set(allowed_actions(state, seat)):
                    with pytest.raises(IllegalAction):
                        apply(state, Action(kind, seat), dice, now)

    assert sum(game.crawford for game in games) <= 1
    assert not rules.length or state.score[state.winner] == rules.length
    replayed = new_match(rules)
    for action, now in log:
        replayed, __ = apply(replayed, action, dice, now)
    assert replayed == state
