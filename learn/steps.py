"""The kinds of step that a lesson is made of. Each shows a situation and judges a try."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine import (
    BAR,
    Action,
    EventKind,
    Kind,
    Phase,
    Play,
    Position,
    Roll,
    RuleError,
    ScriptedDice,
    State,
    apply,
    find_play,
    play_graph,
)
from games.engine.state import Turn
from learn import referee
from learn.glossary import with_terms
from learn.scenes import LEARNER, OPPONENT, Json, notes, scene

_TAP = re.compile(
    r"(?P<played>|.*[^/\s-]\s+)(?P<point>1?\d|2[0-5]|bar|off)", re.ASCII | re.IGNORECASE
)
_ACTIONS = {
    Kind.ROLL: gettext_lazy("Roll"),
    Kind.DOUBLE: gettext_lazy("Double"),
    Kind.TAKE: gettext_lazy("Take"),
    Kind.PASS: gettext_lazy("Pass"),
}


class Outcome(StrEnum):
    SOLVED = "solved"
    ILLEGAL = "illegal"
    MISSED = "missed"  # Legal, but not the task.
    WRONG = "wrong"  # A wrong answer to a question.
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Verdict:
    """`rule` is a key of the rule book. `scenes` show what happens next, in order."""

    outcome: Outcome
    text: StrOrPromise
    rule: str = ""
    scenes: tuple[Json, ...] = ()


def _refused(breach: referee.Breach) -> Verdict:
    return Verdict(Outcome.ILLEGAL if breach.rule else Outcome.UNREADABLE, breach.text, breach.rule)


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    """`solution` is one right answer. `miss` is said to a try that is legal but not right."""

    state: State
    ask: StrOrPromise
    solution: str
    praise: StrOrPromise
    miss: StrOrPromise = ""
    lit: Collection[int] = ()
    way_home: int | None = None

    def shown(self) -> Json:
        """All that the page needs in order to set the step."""
        return {
            "ask": with_terms(self.ask),
            "scene": scene(self.state),
            "notes": notes(self.lit, self.way_home),
        }

    @abstractmethod
    def judge(self, answer: str) -> Verdict: ...


@dataclass(frozen=True, kw_only=True)
class FindPoint(Step):
    """Tap the solution, or any of `others`. The board then shows `reveals`."""

    others: Collection[int] = ()
    rule: str = "set-up"
    reveals: Position | None = None

    def shown(self) -> Json:
        return super().shown() | {"points": sorted({int(self.solution), *self.others})}

    def judge(self, answer: str) -> Verdict:
        if not re.fullmatch(r"\d\d?", answer, re.ASCII) or not 0 < int(answer) < BAR:
            return Verdict(Outcome.UNREADABLE, gettext("Choose one of the points, from 1 to 24."))
        if int(answer) not in (int(self.solution), *self.others):
            where = gettext("That is your %(point)s-point.") % {"point": int(answer)}
            return Verdict(Outcome.WRONG, f"{where} {self.miss}", self.rule)
        game = replace(self.state.game, position=self.reveals or self.state.game.position)
        return Verdict(Outcome.SOLVED, self.praise, scenes=(scene(replace(self.state, game=game)),))


@dataclass(frozen=True, kw_only=True)
class Question(Step):
    """Choose one of `options`. With `throw`, the board shows those opening dice."""

    options: dict[str, StrOrPromise]
    rule: str
    throw: Roll | None = None

    def shown(self) -> Json:
        shown = super().shown()
        shown["options"] = list(self.options.items())
        if self.throw:
            shown["scene"]["dice"] = {"seat": LEARNER, "values": self.throw, "opening": True}
        return shown

    def judge(self, answer: str) -> Verdict:
        if answer == self.solution:
            return Verdict(Outcome.SOLVED, self.praise)
        return Verdict(Outcome.WRONG, self.miss, self.rule)


@dataclass(frozen=True, kw_only=True)
class _Acted(Step):
    """Done in a real match, in which `roll` is the next roll. The opponent then makes `reply`."""

    roll: Roll = (2, 1)
    reply: Kind | None = None

    def _after(self, state: State, action: Action) -> State:
        after, events = apply(state, action, ScriptedDice([self.roll]))
        ended = any(event.kind is EventKind.GAME_ENDED for event in events)
        return _as_it_ended(state, action, after.score) if ended else after

    def _scenes(self, action: Action) -> tuple[Json, ...]:
        states = [self._after(self.state, action)]
        if self.reply:
            states.append(self._after(states[0], Action(self.reply, OPPONENT)))
        return tuple(map(scene, states))

    def _refusal(self, kind: Kind) -> Verdict | None:
        try:
            self._after(self.state, Action(kind, LEARNER))
        except RuleError as error:
            return _refused(referee.breach(error))
        return None


def _as_it_ended(before: State, action: Action, score: tuple[int, int]) -> State:
    """The engine sets up the next game at once, but the learner should see how this one ended."""
    game = before.game
    if game.dice:
        play = find_play(game.position, game.dice, action.play)
        last = Turn(LEARNER, game.dice, play.moves)
        game = replace(game, position=play.result, dice=None, last_turn=last)
    return replace(before, phase=Phase.ROLL, game=game, score=score)


@dataclass(frozen=True, kw_only=True)
class Decide(_Acted):
    """Roll or double; or, when doubled, take or pass."""

    def shown(self) -> Json:
        if self.state.phase is Phase.DOUBLED:
            kinds = [Kind.TAKE, Kind.PASS]
        else:
            kinds = [Kind.DOUBLE, Kind.ROLL] if self.state.rules.cube else [Kind.ROLL]
        return super().shown() | {"options": [(kind, _ACTIONS[kind]) for kind in kinds]}

    def judge(self, answer: str) -> Verdict:
        if answer not in _ACTIONS:
            return Verdict(Outcome.UNREADABLE, gettext("Choose one of the buttons."))
        kind = Kind(answer)
        if refusal := self._refusal(kind):
            return refusal
        if answer != self.solution:
            return Verdict(Outcome.MISSED, self.miss)
        return Verdict(Outcome.SOLVED, self.praise, scenes=self._scenes(Action(kind, LEARNER)))


@dataclass(frozen=True, kw_only=True)
class PlayRoll(_Acted):
    """Make a play that meets `goal`. A try is a play, and perhaps then a point that was tapped."""

    goal: Callable[[Play], bool] = lambda play: True

    @property
    def dice(self) -> Roll:
        assert self.state.game.dice
        return self.state.game.dice

    def shown(self) -> Json:
        position = self.state.game.position
        return super().shown() | {
            "plays": {"nodes": play_graph(position, self.dice)},
            "solution": self.solution,
            "moves": find_play(position, self.dice, self.solution).moves,
        }

    def judge(self, answer: str) -> Verdict:
        if answer == Kind.DOUBLE and (refusal := self._refusal(Kind.DOUBLE)):
            return refusal
        position = self.state.game.position
        try:
            if tap := _TAP.fullmatch(answer):
                point = int({"bar": BAR, "off": 0}.get(tap["point"].lower(), tap["point"]))
                answer = referee.meant_by_tap(position, self.dice, tap["played"], point)
            play = find_play(position, self.dice, answer)
        except RuleError as error:
            return _refused(referee.breach_of_play(error, self.dice, answer))
        if not self.goal(play):
            return Verdict(Outcome.MISSED, self.miss)
        scenes = self._scenes(Action(Kind.PLAY, LEARNER, answer))
        return Verdict(Outcome.SOLVED, self.praise, scenes=scenes)


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrOrPromise
    summary: StrOrPromise
    steps: tuple[Step, ...]
