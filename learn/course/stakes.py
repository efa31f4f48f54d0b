"""What games are played for: the cube, the score and the match."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import OFF, Cube, Kind, Position, Rules, level_of_win
from learn.scenes import LEARNER, OPPONENT, checkers, situation
from learn.steps import Decide, Lesson, PlayRoll, Question

_WITH_CUBE, _TO_FIVE = Rules(0), Rules(5)

# A race that is a double and a take for whoever leads it, and one that is a pass.
_AHEAD = checkers(
    {10: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2}, {13: 1, 15: 1, 17: 2, 19: 4, 20: 3, 21: 2, 22: 2}
)
_FAR_AHEAD = checkers({4: 2, 3: 2, 2: 2, 1: 1}, {19: 3, 20: 3, 21: 3, 22: 2})

CUBE = Lesson(
    "cube",
    _("The doubling cube"),
    _("Double, take, pass and redouble"),
    (
        Decide(
            state=situation(_AHEAD, rules=_WITH_CUBE),
            ask=_(
                "While the [cube] rests in the middle, showing 64, a game is worth 1 point. You "
                "lead this race. Before you roll, offer to [double] the stakes."
            ),
            solution="double",
            reply=Kind.TAKE,
            praise=_(
                "Your opponent takes. The game is now worth 2 points, and the cube moves to their "
                "side."
            ),
            miss=_("But once you have rolled it is too late to double. Double first."),
        ),
        Decide(
            state=situation(_AHEAD, rules=_WITH_CUBE, cube=Cube(2, OPPONENT)),
            roll=(4, 3),
            ask=_(
                "Whoever takes a double [owns the cube](own), and only they can use it next. You "
                "still lead. Can you double again, or must you roll?"
            ),
            solution="roll",
            praise=_("Right. While the cube is on their side, all you can do is roll."),
        ),
        Decide(
            state=situation(_AHEAD.flipped(), rules=_WITH_CUBE, doubled=True),
            ask=_(
                "Now you are doubled. [Pass] and lose 1 point, or [take] and play on for 2. A take "
                "is right if you would win one game in four, and here you would."
            ),
            solution="take",
            praise=_("You play on for 2 points, and the cube is yours."),
            miss=_("But it gives up a point when you still have a fair chance. Take this one."),
        ),
        Decide(
            state=situation(_FAR_AHEAD, rules=_WITH_CUBE, cube=Cube(2, LEARNER)),
            ask=_(
                "Some lucky rolls later you are far ahead, and you own the cube. [Redouble] from 2 "
                "to 4."
            ),
            solution="double",
            reply=Kind.PASS,
            praise=_(
                "Your opponent passes. You win at once, and score 2: the cube's value before your "
                "offer."
            ),
            miss=_("But rolling gives your opponent a free chance to catch up. Double first."),
        ),
        Decide(
            state=situation(_FAR_AHEAD.flipped(), rules=_WITH_CUBE, doubled=True, score=(2, 0)),
            ask=_(
                "In the next game you are doubled with eleven checkers left against seven, and "
                "yours have much farther to go. Take or pass?"
            ),
            solution="pass",
            praise=_("Wise. You lose 1 point instead of an almost certain 2."),
            miss=_("But you would almost surely lose 2 points, and passing costs only 1."),
        ),
    ),
)


def _numbers(*numbers: int) -> dict[str, StrOrPromise]:
    return {str(number): str(number) for number in numbers}


def _worth(
    position: Position,
    ask: StrOrPromise,
    praise: StrOrPromise,
    miss: StrOrPromise,
    cube: Cube | None = None,
) -> Question:
    state = situation(position, rules=_WITH_CUBE, cube=cube)
    return Question(
        state=state,
        ask=ask,
        options=_numbers(1, 2, 3, 4, 6),
        solution=str(state.value_of(level_of_win(position))),
        rule="winning",
        praise=praise,
        miss=miss,
    )


SCORING = Lesson(
    "scoring",
    _("Gammons and scoring"),
    _("Wins that count double and triple"),
    (
        PlayRoll(
            state=situation(
                checkers({2: 1, 1: 1}, {14: 1, 17: 2, 19: 4, 20: 4, 21: 2, 22: 2}),
                (4, 2),
                rules=_WITH_CUBE,
            ),
            ask=_(
                "An ordinary win scores 1. But finish before your opponent has any checker off, "
                "and it is a [gammon]. Win one, and watch the score."
            ),
            solution="2/off 1/off",
            praise=_("A gammon scores double: 2 points."),
        ),
        PlayRoll(
            state=situation(
                checkers({8: 1, 6: 5, 5: 4, 4: 3, 2: 2}, {23: 1, 24: 1}), (5, 2), rules=_WITH_CUBE
            ),
            ask=_(
                "This time your opponent will finish next turn. Save yourself from the gammon: get "
                "a checker off now."
            ),
            solution="8/3 2/off",
            goal=lambda play: play.result.mine[OFF] == 1,
            praise=_("Saved. With one checker off, you will lose only a [single game](single)."),
            miss=_(
                "You have nothing off, so that loses a gammon. Come home with one die, and bear "
                "off with the other."
            ),
        ),
        _worth(
            checkers({}, {3: 1, 17: 2, 19: 4, 20: 4, 21: 2, 22: 2}),
            ask=_(
                "A gammon with a loser's checker still on the bar, or in the winner's home board, "
                "is a [backgammon] and counts triple. What did you score here?"
            ),
            praise=_("Yes, 3. They have nothing off, and a checker on your 3-point. It is rare!"),
            miss=_("They have nothing off. Is a dark checker still in your home board?"),
        ),
        _worth(
            checkers({}, {10: 1, 17: 2, 19: 4, 20: 4, 21: 2, 22: 2}),
            cube=Cube(2, OPPONENT),
            ask=_(
                "The cube multiplies whatever you win. You have just finished, with the cube on 2. "
                "What did you score?"
            ),
            praise=_("Right: a gammon is 2, and the cube makes it 4."),
            miss=_(
                "They have nothing off, but have left your home board. That is a gammon. Now "
                "multiply by the cube."
            ),
        ),
    ),
)

MATCH = Lesson(
    "match",
    _("Match play"),
    _("First to the target, and the Crawford rule"),
    (
        PlayRoll(
            state=situation(
                checkers({4: 1, 1: 1}, {22: 2, 23: 2, 24: 1}), (4, 1), rules=_TO_FIVE, score=(2, 3)
            ),
            ask=_(
                "A [match] goes on, game after game, until somebody reaches a set score. This one "
                "is to 5, and you trail 2–3. Win this game."
            ),
            solution="4/off 1/off",
            goal=lambda play: play.result.is_won,
            praise=_("Now it is 3–3, and you each need two more points."),
            miss=_("One checker is left. Use the 4 for the checker on 4, and the 1 for the other."),
        ),
        Decide(
            state=situation(_AHEAD, rules=_TO_FIVE, score=(3, 3), cube=Cube(2, LEARNER)),
            roll=(5, 5),
            ask=_(
                "At 3–3 you own the cube on 2, and lead the race. Points beyond 5 earn nothing. Is "
                "there anything to double for, or do you roll?"
            ),
            solution="roll",
            praise=_(
                "Right. This game already wins you the match, so the site will not let you double."
            ),
        ),
        Decide(
            state=situation(_AHEAD, rules=_TO_FIVE, score=(2, 4), crawford=True),
            roll=(6, 2),
            ask=_(
                "In another match, your opponent has just reached 4, one short. The very next game "
                "is the [Crawford game](crawford), with no doubling. Play on."
            ),
            solution="roll",
            praise=_(
                "Right. You have nothing to lose by doubling, so the rule gives the leader one "
                "game's peace."
            ),
        ),
        Decide(
            state=situation(
                checkers({24: 2, 13: 5, 8: 3, 6: 5}, {1: 2, 12: 5, 17: 2, 19: 4, 21: 2}),
                rules=_TO_FIVE,
                score=(3, 4),
            ),
            ask=_(
                "You won the Crawford game, so the cube is back. At 3–4 any loss ends the match, "
                "so higher stakes cost you nothing. What do you do?"
            ),
            solution="double",
            reply=Kind.TAKE,
            praise=_("Exactly. Your opponent takes, and this game now decides the match."),
            miss=_(
                "But then an ordinary win brings you only to 4–4. With the cube on 2, it wins the "
                "match."
            ),
        ),
        PlayRoll(
            state=situation(
                checkers({5: 1, 2: 1}, {23: 2, 24: 1}),
                (5, 3),
                rules=_TO_FIVE,
                score=(3, 4),
                cube=Cube(2, OPPONENT),
            ),
            ask=_("It all comes down to this roll. Win the game, and the match."),
            solution="5/off 2/off",
            goal=lambda play: play.result.is_won,
            praise=_("The match is yours, 5–4. You now know all the rules of backgammon!"),
            miss=_("One checker is left. Use the 5 for the checker on 5 first."),
        ),
    ),
)
