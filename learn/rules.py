"""The rule book. Each rule's key is its anchor on the page, and what a lesson cites."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Rule(NamedTuple):
    title: StrOrPromise
    text: StrOrPromise


RULES = {
    "set-up": Rule(
        _("The board"),
        _(
            "Each player has fifteen [checkers](checker): two on their 24-point, five on their "
            "13-point, three on their 8-point and five on their 6-point. Each counts the "
            "[points](point) from their own side, so your 1-point is your opponent's 24-point. "
            "Points 1 to 6 are your [home board], and 7 to 12 your [outer board]."
        ),
    ),
    "direction": Rule(
        _("The aim"),
        _(
            "Your checkers move only from higher points to lower ones, and your opponent's come "
            "the other way. Bring all fifteen home, and then take them off the board. The first "
            "player to do so wins the game."
        ),
    ),
    "opening": Rule(
        _("The opening roll"),
        _(
            "Each player throws one die, and again if the two are equal. Whoever throws higher "
            "goes first, and plays those two numbers. From then on the players take turns, each "
            "rolling two dice."
        ),
    ),
    "moving": Rule(
        _("Moving"),
        _(
            "Each die is a move of its own: it takes one checker forward by exactly that many "
            "points. Play the dice in either order, with two checkers or twice with the same one. "
            "A point holds any number of your checkers."
        ),
    ),
    "doubles": Rule(
        _("Doubles"),
        _(
            "When both dice show the same number, you play that number four times, with any "
            "checkers that you like."
        ),
    ),
    "blocks": Rule(
        _("Blocked points"),
        _(
            "You cannot land on a point that holds two or more of your opponent's checkers, though "
            "you may jump over it. A checker that moves with both dice lands after each, so it "
            "needs an open point on the way."
        ),
    ),
    "both-dice": Rule(
        _("Playing the whole roll"),
        _(
            "You must play both dice if there is any way to, even when you would rather not. Of "
            "[doubles] you must play as many as you can. If nothing can move, your turn is over."
        ),
    ),
    "larger-die": Rule(
        _("The larger die"),
        _("When you could play either die but not both, you must play the larger."),
    ),
    "hitting": Rule(
        _("Hitting"),
        _(
            "A checker alone on a point is a [blot]. Land on your opponent's blot, even on the way "
            "to another point, and you hit it: it goes on the [bar], and must start its journey "
            "again. You need not hit if you have another play."
        ),
    ),
    "entering": Rule(
        _("Entering"),
        _(
            "While you have a checker on the bar, you may move no other. It enters in your "
            "opponent's home board: on your 24-point with a 1, your 23-point with a 2, and so on "
            "to your 19-point with a 6. If the points for both dice are blocked, your turn is "
            "over."
        ),
    ),
    "bearing-off": Rule(
        _("Bearing off"),
        _(
            "You may bear off only while all your remaining checkers are in your home board. A die "
            "takes a checker off the point with its number, or you may move inside your board with "
            "it instead. If you are hit meanwhile, that checker must come all the way home before "
            "you go on."
        ),
    ),
    "highest-point": Rule(
        _("Bearing off with a large die"),
        _(
            "If a die's own point is empty, you must play it from a higher point. Only when you "
            "have no checker higher does it bear one off, and then from the highest point that you "
            "still hold."
        ),
    ),
    "winning": Rule(
        _("What a game is worth"),
        _(
            "A [single game](single) scores 1: the loser has borne off at least one checker. A "
            "[gammon] scores 2: the loser has borne off none. A [backgammon] scores 3: the loser "
            "has borne off none, and still has a checker on the bar or in the winner's home board."
        ),
    ),
    "doubling": Rule(
        _("Doubling"),
        _(
            "The [cube] multiplies the game's score. It starts in the middle and counts as 1, "
            "though it shows 64. On your turn, before you roll, you may offer to double it. Nobody "
            "can double before the opening roll has been played."
        ),
    ),
    "answering": Rule(
        _("Taking and passing"),
        _(
            "A player who is doubled must answer before play goes on. To [pass] is to lose the "
            "game at once, for the cube's value before the offer. To [take] is to play on for "
            "twice that value."
        ),
    ),
    "owning": Rule(
        _("Owning the cube"),
        _(
            "Whoever takes a double owns the cube, which moves to their side. Only its owner can "
            "[redouble], and a redouble that is taken hands it to the other player."
        ),
    ),
    "match": Rule(
        _("Matches"),
        _(
            "A match is played to an agreed number of points, from 1 to 25, and the first to reach "
            "it wins. Extra points earn nothing, so you cannot double when winning the game would "
            "already win you the match. Each game starts afresh, with the cube in the middle."
        ),
    ),
    "crawford": Rule(
        _("The Crawford game"),
        _(
            "When a player first comes within one point of winning the match, the next game is "
            "played without the cube. In any games after that one, doubling is allowed again."
        ),
    ),
    "resigning": Rule(
        _("Resigning"),
        _(
            "On your turn you may offer to resign the game as a single game, a gammon or a "
            "backgammon, and your opponent accepts or plays on. You may resign the whole match at "
            "any time."
        ),
    ),
    "clocks": Rule(
        _("Clocks"),
        _(
            "In a timed match each turn begins with a few free seconds, the [delay]. After them "
            "your [reserve] runs down, and if it runs out you lose the match."
        ),
    ),
    "unlimited": Rule(
        _("Unlimited play"),
        _(
            "With no score to reach, play goes on until either player stops between games. The "
            "players may agree on the [Jacoby rule](jacoby), by which every win is single until a "
            "double has been taken, and on [beavers](beaver), by which a doubled player may "
            "redouble at once and keep the cube."
        ),
    ),
    "notation": Rule(
        _("Writing a play down"),
        _(
            "Write where each checker starts and where it lands, by the mover's own numbers: 13/8 "
            "24/22. An entry is bar/22, and bearing off is 6/off. A star marks a hit, and 8/5(2) "
            "moves two checkers."
        ),
    ),
}
