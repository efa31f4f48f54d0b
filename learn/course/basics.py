"""The board, the aim of the game, and how the dice move the checkers."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import OFF, EventKind, Roll, ScriptedDice
from games.engine.games import start_game
from games.engine.position import HOME, rearmost
from learn.scenes import LEARNER, OPPONENT, START, THEIR_START, checkers, situation
from learn.steps import Decide, FindPoint, Lesson, PlayRoll, Question

BOARD = Lesson(
    "board",
    _("The board"),
    _("The set-up, and the point numbers"),
    (
        FindPoint(
            state=situation(),
            ask=_(
                "You play the light checkers. Each triangle is a [point], with its number on the "
                "frame. Tap your 6-point."
            ),
            solution="6",
            praise=_("That's it. Five of your fifteen checkers start there."),
            miss=_("Look for the 6 along the bottom."),
        ),
        FindPoint(
            state=situation(),
            lit=range(1, 7),
            ask=_(
                "Points 1 to 6 are your [home board]. Two of your opponent's checkers start inside "
                "it. Tap them."
            ),
            solution="1",
            praise=_(
                "Yes. And two of yours start in their home board, straight across on your 24-point."
            ),
            miss=_("Look for two dark checkers on the lit points."),
        ),
        FindPoint(
            state=situation(),
            ask=_(
                "Your opponent counts from the other end: their 1-point is your 24, their 2-point "
                "your 23. Tap their 6-point."
            ),
            solution="19",
            praise=_("Right: their 6 is your 19. The frame always shows your own numbers."),
            miss=_("Count six points from the top right corner."),
        ),
        FindPoint(
            state=situation(checkers({24: 2, 8: 3, 6: 5}, THEIR_START)),
            ask=_(
                "The two sides mirror each other, but five of your checkers are missing. Tap the "
                "point where they belong."
            ),
            solution="13",
            reveals=START,
            praise=_(
                "The board is set: two on the 24, five on the 13, three on the 8 and five on the 6."
            ),
            miss=_("Which dark stack has no light one facing it?"),
        ),
    ),
)

AIM = Lesson(
    "aim",
    _("The aim"),
    _("Race home, then off the board"),
    (
        PlayRoll(
            state=situation(
                checkers({15: 1, 6: 4, 5: 4, 4: 3, 3: 3}, {17: 2, 19: 4, 20: 4, 21: 3, 22: 2}),
                (5, 4),
            ),
            way_home=LEARNER,
            lit=range(1, 7),
            ask=_(
                "Backgammon is a race from high numbers to low. Bring your last checker home from "
                "15: tap it once for each die, or drag it. Then confirm."
            ),
            solution="15/6",
            goal=lambda play: rearmost(play.result.mine) <= HOME,
            praise=_(
                "Home! Your checkers always go that way: left along the top, then right along the "
                "bottom."
            ),
            miss=_("One checker is still outside. Use both dice for the one on 15."),
        ),
        FindPoint(
            state=situation(),
            ask=_(
                "Your opponent races the opposite way, so the two sides must pass each other. Tap "
                "any point in their home board."
            ),
            solution="19",
            others=range(19, 25),
            way_home=OPPONENT,
            rule="direction",
            praise=_("Yes. They are heading for the top right, and you for the bottom right."),
            miss=_("Their home board is straight across from yours."),
        ),
        PlayRoll(
            state=situation(checkers({3: 1, 2: 1}, {22: 1, 23: 2, 24: 1}), (3, 2)),
            ask=_(
                "With all your checkers home, you take them off the board, into the lit tray. The "
                "first to finish wins. Tap your last two, and confirm."
            ),
            lit=[OFF],
            solution="3/off 2/off",
            goal=lambda play: play.result.is_won,
            praise=_("You win! That is the whole aim: all fifteen home, then all fifteen off."),
            miss=_(
                "One checker is left. Use the 3 for the checker on 3, and the 2 for the one on 2."
            ),
        ),
    ),
)


def _who_starts(
    throw: Roll, ask: StrOrPromise, praise: StrOrPromise, miss: StrOrPromise
) -> Question:
    __, events = start_game(situation(), ScriptedDice([throw, (2, 1)]), now=0)
    first = next(event for event in events if event.dice)
    tie = first.kind is EventKind.OPENING_TIE
    return Question(
        state=situation(),
        throw=throw,
        ask=ask,
        options={"me": _("I do"), "opponent": _("They do"), "again": _("Throw again")},
        solution="again" if tie else "me" if first.seat == LEARNER else "opponent",
        rule="opening",
        praise=praise,
        miss=miss,
    )


MOVING = Lesson(
    "moving",
    _("Rolling and moving"),
    _("Who starts, and what the dice do"),
    (
        _who_starts(
            (2, 5),
            ask=_(
                "To begin, each player throws one die, and the higher goes first. Yours is the "
                "light one. Who starts?"
            ),
            praise=_("Yes, their 5 beats your 2. They play both numbers as their first turn."),
            miss=_("The higher die goes first, and the dark one is your opponent's."),
        ),
        _who_starts(
            (4, 4),
            ask=_("A new game, and you both throw a 4. Who starts now?"),
            praise=_("Right. You throw until the two dice differ."),
            miss=_("Neither die is higher, so nobody starts yet."),
        ),
        PlayRoll(
            state=situation(START, (3, 1)),
            lit=[5],
            ask=_(
                "You start, with 3-1. Each die moves a checker that many points. Bring two "
                "checkers to your 5-point: one with the 3, one with the 1."
            ),
            solution="8/5 6/5",
            goal=lambda play: play.result.mine[5] == 2,
            praise=_(
                "You have made your 5-point, the best start there is. Players write it 8/5 6/5."
            ),
            miss=_("The 5-point is three steps from 8, and one step from 6."),
        ),
        Decide(
            state=situation(
                checkers({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {1: 2, 12: 5, 17: 2, 19: 4, 21: 2})
            ),
            roll=(6, 5),
            ask=_(
                "Your opponent has had their turn. From now on, each turn begins with two dice. "
                "Roll them."
            ),
            solution="roll",
            praise=_(
                "A 6 and a 5. Tapping a checker plays the die on the left. To play the other "
                "first, tap the dice to swap them, or drag the checker."
            ),
        ),
        PlayRoll(
            state=situation(
                checkers({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {1: 2, 12: 5, 17: 2, 19: 4, 21: 2}),
                (6, 5),
            ),
            lit=[13],
            ask=_(
                "One checker may use both dice, one after the other. Run a checker from 24 all the "
                "way to 13."
            ),
            solution="24/13",
            goal=lambda play: play.result.mine[13] == 6,
            praise=_(
                "Six, then five, and it is safe among friends. A point can hold any number of your "
                "checkers."
            ),
            miss=_("Move from 24 with the 6, and then move the same checker with the 5."),
        ),
    ),
)
