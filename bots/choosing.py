"""What a bot does when it is its turn. Needs no Django, and sees only what a player sees."""

import random
from collections.abc import Iterator
from dataclasses import replace

from analysis.evaluator import THOROUGH, Evaluator, Stakes, shared_evaluator
from games.engine import (
    Action,
    Dice,
    Event,
    Kind,
    Phase,
    Rules,
    State,
    allowed_actions,
    apply,
    new_match,
)
from games.engine import Level as Resigned

from .levels import Level

# The engine's estimate of a gammon that can hardly happen is not quite zero.
RESIGNATION_SLACK = 0.003


def choose(
    state: State,
    level: Level,
    rng: random.Random | None = None,
    evaluator: Evaluator | None = None,
) -> Action:
    """The action of the player to act. Raises `EngineError` if the engine does not answer."""
    seat, game = state.to_act, state.game
    if seat is None:
        raise ValueError("It is nobody's turn.")
    evaluator = evaluator or shared_evaluator()
    gauss = (rng or random).gauss
    stakes = Stakes.in_play(state)
    if offered := state.offered_resignation:
        enough = _is_enough(evaluator, state, stakes, offered)
        return Action(Kind.ACCEPT_RESIGNATION if enough else Kind.DECLINE_RESIGNATION, seat)
    allowed = allowed_actions(state, seat)
    if state.phase is Phase.DOUBLED:
        replies = evaluator.cube(game.position, stakes, level.search, doubled=True).replies
        choices = [Kind(reply) for reply in replies if reply in allowed]
        return Action(min(choices, key=lambda kind: gauss(replies[kind], level.noise)), seat)
    if game.dice:
        ranked = evaluator.plays(game.position, game.dice, stakes, level.search)
        # The engine's order also settles ties, and no level misses a win on the spot.
        best = ranked[0]
        if level.noise and not best.play.result.is_won:
            best = max(ranked, key=lambda each: gauss(each.equity, level.noise))
        steps = " ".join(f"{move.start}/{move.end}" for move in best.play.moves)
        return Action(Kind.PLAY, seat, play=steps)
    if Kind.DOUBLE in allowed:
        verdict = evaluator.cube(game.position, stakes, level.search)
        # A cube decision comes every turn, so the full noise would have the weak double at random.
        if replace(verdict, no_double=gauss(verdict.no_double, level.noise / 2)).should_double:
            return Action(Kind.DOUBLE, seat)
    return Action(Kind.ROLL, seat)


def _is_enough(evaluator: Evaluator, state: State, stakes: Stakes, offered: Resigned) -> bool:
    """Whether the offer is worth what playing on would be. Every level judges this in earnest."""
    ours = stakes.flipped()
    worth = ours.outcome(offered.factor)
    if worth >= ours.outcome(Resigned.BACKGAMMON.factor):
        return True
    game = state.game
    if game.dice:
        theirs = evaluator.plays(game.position, game.dice, stakes, THOROUGH)[0].equity
    else:
        theirs = evaluator.value(game.position, stakes, len(THOROUGH)).equity
    return worth >= -theirs - RESIGNATION_SLACK


def play_match(
    rules: Rules,
    levels: tuple[Level, Level],
    dice: Dice,
    rng: random.Random | None = None,
    evaluator: Evaluator | None = None,
) -> Iterator[Event]:
    """The events of a match between two bots. Unlimited play goes on as long as it is read."""
    state = new_match(rules)
    while not state.is_over:
        if state.to_act is None:
            action = Action(Kind.READY, state.ready.index(False))
        else:
            action = choose(state, levels[state.to_act], rng, evaluator)
        state, events = apply(state, action, dice)
        yield from events
