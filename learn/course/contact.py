"""Everything else about the checkers: blocks, forced dice, hits and bearing off."""

from django.utils.translation import gettext_lazy as _

from games.engine import BAR, OFF, Play
from learn.scenes import MY_START, START, THEIR_START, checkers, situation
from learn.steps import Decide, Lesson, PlayRoll

BLOCKS = Lesson(
    "blocks",
    _("Doubles and blocks"),
    _("Four moves, closed points and forced dice"),
    (
        PlayRoll(
            state=situation(checkers(MY_START, {1: 2, 12: 5, 17: 2, 19: 4, 20: 2}), (6, 6)),
            ask=_(
                "The same number on both dice is called [doubles], and you play it four times. "
                "Play your four sixes."
            ),
            solution="24/18(2) 13/7(2)",
            praise=_("Twenty-four steps in one turn. Doubles can swing a race."),
        ),
        PlayRoll(
            state=situation(START, (5, 3)),
            lit=[16],
            ask=_(
                "Two or more dark checkers [block](blocked) a point. You may jump over it, but not "
                "land on it. Get a checker from 24 to 16."
            ),
            solution="24/16",
            goal=lambda play: play.result.mine[16] == 1,
            praise=_(
                "The 5 was blocked at first, so the 3 had to lead. You may play the dice in either "
                "order."
            ),
            miss=_("Move from 24 with the 3, and then move the same checker with the 5."),
        ),
        PlayRoll(
            state=situation(
                checkers(
                    {22: 1, 7: 1, 3: 4, 2: 5, 1: 4}, {14: 2, 17: 3, 20: 3, 21: 3, 23: 2, 24: 2}
                ),
                (5, 3),
            ),
            ask=_(
                "You must play both dice if there is any way to. Here there is only one. Find it."
            ),
            solution="22/19 7/2",
            praise=_(
                "Well found. Moving from 7 with the 3 would have left no 5 to play, so it is not "
                "allowed."
            ),
        ),
        PlayRoll(
            state=situation(
                checkers({20: 1, 2: 7, 1: 7}, {13: 2, 19: 3, 21: 3, 22: 3, 23: 2, 24: 2}), (5, 2)
            ),
            ask=_(
                "The checker on 20 can move 5 or 2, but not both, as 13 is blocked. Then you must "
                "play the larger. Make your move."
            ),
            solution="20/15",
            praise=_("Right. The 2 cannot be played, so it is simply lost."),
        ),
    ),
)


def _hits(play: Play) -> bool:
    return any(move.hit for move in play.moves)


HITTING = Lesson(
    "hitting",
    _("Hitting and entering"),
    _("Send a checker back, and return from the bar"),
    (
        PlayRoll(
            state=situation(checkers(MY_START, {1: 1, 9: 1, 12: 5, 17: 3, 19: 5}), (4, 2)),
            lit=[9],
            ask=_(
                "A checker alone on a point is a [blot], and you can [hit] it by landing there. "
                "Hit the blot on 9, and play your 2 as you like."
            ),
            solution="13/9 24/22",
            goal=_hits,
            praise=_(
                "Hit! It goes on the [bar], in the middle, and must start its race all over again."
            ),
            miss=_("Nothing was hit. The 9-point is four steps from 13."),
        ),
        PlayRoll(
            state=situation(checkers({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, THEIR_START), (6, 3)),
            ask=_(
                "Now you have been hit. Before anything else, [enter] from the bar: a 1 lands on "
                "24, a 2 on 23, and so on. Then play the other die."
            ),
            solution="bar/22 24/18",
            praise=_(
                "Back in. The 6 would have landed on 19, which is blocked, so you entered with the "
                "3."
            ),
        ),
        PlayRoll(
            state=situation(
                checkers({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {1: 2, 12: 5, 17: 2, 19: 5, 21: 1}),
                (4, 2),
            ),
            ask=_("A checker can hit as it enters. Hit your opponent's blot from the bar."),
            solution="bar/21 13/11",
            goal=_hits,
            praise=_(
                "That checker had almost finished its race. Now it has the whole way to go again."
            ),
            miss=_("Their blot on 21 is still there. Enter with the 4."),
        ),
        Decide(
            state=situation(
                checkers(
                    {BAR: 1, 13: 3, 8: 3, 6: 4, 5: 2, 4: 2},
                    {1: 2, 17: 3, 19: 3, 20: 3, 21: 2, 22: 2},
                )
            ),
            roll=(5, 3),
            ask=_(
                "You are on the bar again, and your opponent holds four points of their home "
                "board. Roll, and hope for a 1 or a 2."
            ),
            solution="roll",
            praise=_(
                "Bad luck: 20 and 22 are both blocked. You cannot enter, so nothing moves and your "
                "turn is over."
            ),
        ),
        PlayRoll(
            state=situation(checkers({24: 2, 13: 4, 9: 1, 8: 3, 6: 5}, THEIR_START), (4, 2)),
            ask=_(
                "Two checkers together cannot be hit. Play your roll so that you have no blot left "
                "anywhere."
            ),
            solution="13/9 8/6",
            goal=lambda play: 1 not in play.result.mine[1:BAR],
            praise=_("All safe, and the 9-point now blocks your opponent too."),
            miss=_(
                "You still have a checker alone. Cover the one on 9, and move the 2 to a point "
                "that you hold."
            ),
        ),
    ),
)

_THEIR_HOME = {19: 3, 20: 3, 21: 3, 22: 2, 23: 2, 24: 2}

BEARING_OFF = Lesson(
    "bearing-off",
    _("Bearing off"),
    _("Take your checkers off the board"),
    (
        PlayRoll(
            state=situation(checkers({9: 1, 6: 3, 5: 4, 4: 3, 3: 2, 2: 2}, _THEIR_HOME), (4, 3)),
            ask=_(
                "You may [bear off] only when all your checkers are home. Bring the last one in, "
                "then take one off with the other die."
            ),
            solution="9/5 3/off",
            goal=lambda play: play.result.mine[OFF] == 1,
            praise=_("One off, fourteen to go."),
            miss=_(
                "Nothing came off. After moving from 9, use the other die on the point with its "
                "number."
            ),
        ),
        PlayRoll(
            state=situation(checkers({6: 3, 5: 4, 4: 3, 3: 2, 2: 2}, _THEIR_HOME), (5, 2)),
            ask=_(
                "A die bears off from the point with its number. You may move inside your board "
                "instead, but now take two off."
            ),
            solution="5/off 2/off",
            goal=lambda play: play.result.mine[OFF] == 3,
            praise=_("Two a turn is the way to win a race."),
            miss=_("You can take off two: one from the 5-point and one from the 2-point."),
        ),
        PlayRoll(
            state=situation(
                checkers({6: 2, 5: 2, 3: 3, 2: 2, 1: 2}, {20: 3, 21: 3, 22: 2, 23: 2, 24: 2}),
                (4, 1),
            ),
            ask=_(
                "Your 4-point is empty, and you have checkers higher up, so one of those must move "
                "the 4. Do that, and bear off with the 1."
            ),
            solution="6/2 1/off",
            goal=lambda play: play.result.mine[OFF] == 5,
            praise=_("Right. A gap in your board can cost you a checker's worth of time."),
            miss=_("Nothing came off. Use the 1 for a checker on your 1-point."),
        ),
        PlayRoll(
            state=situation(checkers({4: 1, 3: 2, 1: 2}, {21: 2, 22: 2, 23: 2, 24: 2}), (6, 5)),
            ask=_(
                "Now both dice are larger than you need. Each takes a checker from the highest "
                "point that you still hold. Play 6-5."
            ),
            solution="4/off 3/off",
            praise=_(
                "First from the 4-point, and then from the 3-point, which had become your highest."
            ),
        ),
        PlayRoll(
            state=situation(
                checkers({16: 1, 4: 2, 3: 2, 2: 2}, {12: 2, 19: 3, 20: 3, 21: 3, 22: 2, 23: 2}),
                (5, 3),
            ),
            ask=_(
                "You were hit while bearing off, and have entered. No more can come off until that "
                "checker is home. Hurry it along with both dice."
            ),
            solution="16/8",
            goal=lambda play: play.result.mine[8] == 1,
            praise=_("Nearly there. The checkers that are already off stay off."),
            miss=_("Use both dice for the checker on 16."),
        ),
    ),
)
