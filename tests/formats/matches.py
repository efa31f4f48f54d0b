"""Matches to test with: played at random by our engine, or written out as text."""

import random

from games.engine import (
    Action,
    CommittedDice,
    Ending,
    Kind,
    Level,
    Rules,
    allowed_actions,
    apply,
    legal_plays,
    new_match,
)
from games.formats import read_match, record_of

WEIGHTS = {
    Kind.ROLL: 100,
    Kind.PLAY: 100,
    Kind.DOUBLE: 3,
    Kind.TAKE: 100,
    Kind.PASS: 50,
    Kind.BEAVER: 60,
    Kind.OFFER_RESIGNATION: 0.5,
    Kind.ACCEPT_RESIGNATION: 100,
    Kind.DECLINE_RESIGNATION: 50,
}

SHORT = """\
; [Event "Club night"]
; [EventDate "2024.03.09"]

 3 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                 64: 24/18 18/14
  2) 62: 13/7 13/11*             54: 25/21 13/8
  3)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 Ann : 1                        Bob : 0
  1)                             65: 24/18 18/13
  2) 44: 13/9 13/9 8/4 8/4        Doubles => 2
  3)  Takes                      21: 13/11 6/5
      Wins 2 points and the match
"""


def read(text):
    return read_match(text.encode())


def random_match(seed, rules=None, *, ending=None, after=40, games=3):
    """The final state and its record. With an `ending`, the match is lost outright part way."""
    rng = random.Random(seed)
    rules = rules or Rules(rng.choice([1, 2, 3, 5, 7]))
    dice = CommittedDice(str(seed).encode())
    state, log = new_match(rules), []
    while not state.is_over:
        seat = state.to_act
        if seat is None:
            action = Action(Kind.READY, state.ready.index(False))
        elif ending is Ending.RESIGNED and state.decision >= after:
            action = Action(Kind.RESIGN, rng.randrange(2))
        elif ending is Ending.TIMEOUT and state.decision >= after:
            action = Action(Kind.EXPIRE)
        elif not rules.length and state.game.number > games:
            action = Action(Kind.STOP, seat)
        else:
            action = random_action(state, seat, rng)
        now = state.deadline if action.kind is Kind.EXPIRE else 0
        state, events = apply(state, action, dice, now)
        log += events
    return state, record_of(rules, ("Ann", "Bob"), log, date="2024-03-09")


def random_action(state, seat, rng):
    kinds = [kind for kind in allowed_actions(state, seat) if kind in WEIGHTS]
    [kind] = rng.choices(kinds, [WEIGHTS[kind] for kind in kinds])
    if kind is Kind.PLAY:
        plays = legal_plays(state.game.position, state.game.dice)
        # Running the back checkers keeps the games short.
        play = plays[0] if rng.random() < 0.6 else rng.choice(plays)
        return Action(kind, seat, play=" ".join(f"{m.start}/{m.end}" for m in play.moves))
    declined = state.resignation.level.factor if state.resignation else 0
    return Action(kind, seat, level=rng.choice(list(Level)[declined:] or [None]))
