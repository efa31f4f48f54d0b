"""Words of the board, the cube and the score."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .term import Term

TERMS = {
    "anchor": Term(
        _("Anchor"),
        _(
            "A [point] that you hold inside your opponent's [home board]. It gives you somewhere "
            "safe to [enter]."
        ),
    ),
    "away": Term(
        _("Away"),
        _(
            "How many points a player still needs. Leading 4–2 in a match to 5, you are 1-away and "
            "your opponent is 3-away."
        ),
    ),
    "backgammon": Term(
        pgettext_lazy("a triple win", "Backgammon"),
        _(
            "A win worth triple: the loser has borne off nothing, and still has a checker on the "
            "[bar] or in the winner's [home board]."
        ),
        "winning",
    ),
    "bar": Term(
        _("Bar"),
        _("The ridge down the middle of the board, where a checker waits after it is [hit]."),
        "hitting",
    ),
    "bear-off": Term(
        _("Bear off"),
        _(
            "To take your checkers off the board, which you may do once all fifteen are in your "
            "[home board]."
        ),
        "bearing-off",
    ),
    "beaver": Term(
        _("Beaver"),
        _(
            "To answer a [double] by doubling again at once while keeping the [cube]. An optional "
            "rule of [unlimited play](unlimited)."
        ),
        "unlimited",
    ),
    "blocked": Term(
        _("Blocked point"),
        _("A [point] with two or more of your opponent's checkers. You cannot land on it."),
        "blocks",
    ),
    "blot": Term(
        _("Blot"), _("A checker that is alone on its [point], where it can be [hit]."), "hitting"
    ),
    "checker": Term(_("Checker"), _("One of the fifteen pieces that each player moves."), "set-up"),
    "crawford": Term(
        _("Crawford game"),
        _(
            "The one game after a player first comes within a point of winning the [match]. Nobody "
            "may [double] in it."
        ),
        "crawford",
    ),
    "cube": Term(
        _("Doubling cube"),
        _(
            "The large die marked 2 to 64, which multiplies what a game is worth. It starts in the "
            "middle, showing 64 and counting as 1."
        ),
        "doubling",
    ),
    "cubeless": Term(
        _("Cubeless"), _("Played, or valued, without the [cube]. A [gammon] still counts double.")
    ),
    "double": Term(
        _("Double"),
        _(
            "An offer, made before you roll, to play on for twice as many points. Your opponent "
            "must [take] or [pass]."
        ),
        "doubling",
    ),
    "doubles": Term(
        _("Doubles"),
        _("A roll with the same number on both dice. You play that number four times."),
        "doubles",
    ),
    "enter": Term(
        pgettext_lazy("from the bar", "Enter"),
        _("To bring a checker from the [bar] back into play, in your opponent's [home board]."),
        "entering",
    ),
    "gammon": Term(
        _("Gammon"),
        _("A win worth double: the loser has not borne off a single checker."),
        "winning",
    ),
    "hit": Term(
        _("Hit"),
        _("To land on a [blot], which sends it to the [bar]. In [notation], a hit has a star."),
        "hitting",
    ),
    "home-board": Term(
        _("Home board"),
        _("Your points 1 to 6, where your checkers gather before you [bear off]."),
        "set-up",
    ),
    "jacoby": Term(
        _("Jacoby rule"),
        _(
            "A [gammon] or [backgammon] counts as a single game unless the [cube] has been turned. "
            "An optional rule of [unlimited play](unlimited)."
        ),
        "unlimited",
    ),
    "match": Term(
        _("Match"),
        _(
            "Games played until somebody reaches an agreed number of points, which is the match's "
            "length."
        ),
        "match",
    ),
    "notation": Term(
        _("Notation"),
        _(
            "A play written as the point that each checker leaves and the one where it lands: 13/8 "
            "24/22. A star is a [hit], and (2) means two checkers."
        ),
        "notation",
    ),
    "opening-roll": Term(
        _("Opening roll"),
        _("One die each, to start a game. Whoever throws higher plays both numbers."),
        "opening",
    ),
    "outer-board": Term(
        _("Outer board"),
        _("Your points 7 to 12, across the [bar] from your [home board]."),
        "set-up",
    ),
    "own": Term(
        _("Owning the cube"),
        _("Whoever last took a [double] owns the [cube], and only they can double next."),
        "owning",
    ),
    "pass": Term(
        _("Pass"),
        _(
            "To refuse a [double]. You lose the game, at its value before the offer. Also called a "
            "drop."
        ),
        "answering",
    ),
    "pip": Term(_("Pip"), _("One step along the board. A roll of 6-3 moves nine pips.")),
    "pip-count": Term(
        _("Pip count"),
        _(
            "How many [pips](pip) you need to bring every checker home and off: 167 at the start. "
            "The lower count leads the [race]."
        ),
    ),
    "point": Term(
        _("Point"),
        _(
            "One of the board's 24 triangles; to make a point is to put two checkers on it. Also "
            "the unit in which a [match] is scored."
        ),
        "set-up",
    ),
    "prime": Term(
        _("Prime"), _("Several [blocked points](blocked) in a row. No checker can get past six.")
    ),
    "race": Term(
        _("Race"),
        _(
            "A game in which the two sides have passed each other, so that nothing more can be "
            "[hit]."
        ),
    ),
    "raccoon": Term(
        _("Raccoon"),
        _(
            "To answer a [beaver] by doubling yet again. It is not played here, but turns up in "
            "[match files](match-file) from elsewhere."
        ),
    ),
    "redouble": Term(
        _("Redouble"),
        _(
            "A [double] by the player who [owns the cube](own): from 2 to 4, from 4 to 8, and so "
            "on."
        ),
        "owning",
    ),
    "resign": Term(
        _("Resign"),
        _(
            "To give up. Your opponent may decline an offer to resign a game, but you can always "
            "resign the whole [match]."
        ),
        "resigning",
    ),
    "single": Term(
        _("Single game"),
        _(
            "An ordinary win, worth the value of the [cube]: the loser has borne off at least one "
            "checker."
        ),
        "winning",
    ),
    "take": Term(
        _("Take"),
        _(
            "To accept a [double]. The game goes on for twice the points, and you [own the "
            "cube](own)."
        ),
        "answering",
    ),
    "unlimited": Term(
        _("Unlimited play"),
        _(
            "Games with no score to reach, until either player stops. It is never [rated]. "
            "Elsewhere it is called a money game; here it is for points only."
        ),
        "unlimited",
    ),
}
