"""Words of analysis, ratings, bots and dice."""

from django.utils.translation import gettext_lazy as _

from .term import Term

TERMS = {
    "api-token": Term(
        _("API token"),
        _("A secret that lets a program, such as a [bot] that you have written, use your account."),
    ),
    "blunder": Term(
        _("Blunder"), _("A decision that gives up 0.08 of [equity] or more. Its mark is “??”.")
    ),
    "bot": Term(
        _("Bot"),
        _(
            "A player that is a program: one of the site's own, or an account that somebody runs "
            "through the API."
        ),
    ),
    "chi-squared": Term(
        _("Chi-squared test"),
        _(
            "A measure of how far the rolls dealt stray from what fair dice would give on average. "
            "Fair dice stray a little too."
        ),
    ),
    "commitment": Term(
        _("Commitment"),
        _(
            "A fingerprint of the secret from which a match's dice come. It is shown before play, "
            "so that afterwards you can check that no roll was changed."
        ),
    ),
    "dice-seed": Term(
        _("Dice seed"),
        _(
            "Random text from which a match's rolls are worked out. The server gives one and each "
            "player's browser another, so nobody chooses the dice alone."
        ),
    ),
    "equity": Term(
        _("Equity"),
        _(
            "What a position is worth on average, where winning a [single game](single) is +1 and "
            "losing one is −1."
        ),
    ),
    "error": Term(
        _("Error"),
        _(
            "A decision that gives up 0.02 of [equity] or more, but less than a [blunder]. Its "
            "mark is “?”."
        ),
    ),
    "experience": Term(
        _("Experience"),
        _(
            "The lengths of all your [rated] matches, added up. Until it reaches 400, your "
            "[rating] moves faster."
        ),
    ),
    "luck": Term(
        _("Luck"),
        _("How much better or worse your rolls were than average ones, added up over a match."),
    ),
    "match-file": Term(
        _("Match file"),
        _(
            "A record of every roll and play in a match, which other backgammon programs can read. "
            "Its name often ends in .mat, .sgf or .xg."
        ),
    ),
    "mwc": Term(
        _("Match-winning chances"),
        _("How often you would win the [match] from here, if both sides played well."),
    ),
    "ply": Term(
        _("Ply"),
        _(
            "How far the engine looks ahead. At 0-ply it judges a position as it stands, and each "
            "further ply tries every roll of one more turn."
        ),
    ),
    "position-id": Term(
        _("Position ID"),
        _(
            "A position as one line of text, to paste into another program. An XGID is eXtreme "
            "Gammon's form, and a GNU ID is GNU Backgammon's."
        ),
    ),
    "pr": Term(
        _("PR"),
        _(
            "Performance rating: the [equity] that you give up in an average decision, times 500. "
            "Lower is better. Under 5 is expert play, and a beginner is often over 20."
        ),
    ),
    "provisional": Term(
        _("Provisional"),
        _(
            "Resting on too little play to be trusted yet. A provisional [rating] or [PR] has a "
            "question mark."
        ),
    ),
    "rated": Term(
        _("Rated"),
        _("A rated match changes its players' [ratings](rating). An unrated one does not."),
    ),
    "rating": Term(
        _("Rating"),
        _(
            "A measure of your results, which starts at 1500. It rises most when you beat a "
            "stronger player in a long match. The formula is that of FIBS, the First Internet "
            "Backgammon Server."
        ),
    ),
    "too-good": Term(
        _("Too good to double"),
        _(
            "So likely to win a [gammon] that playing on is worth more than the point that your "
            "opponent would give up by [passing](pass)."
        ),
    ),
    "tutor": Term(
        _("Tutor"),
        _(
            "Help in an unrated match against a [bot]: a hint when you ask, and a warning before a "
            "[blunder]."
        ),
    ),
    "gammon-value": Term(
        _("Gammon value"),
        _(
            "How many wins one more [gammon] is worth. It is a half in unlimited play, and in a "
            "match it depends on the score and the cube."
        ),
    ),
    "rollout": Term(
        _("Rollout"),
        _(
            "Finding a position's [equity] by having the engine play it out many times. Its "
            "standard error says how far chance may have moved the result."
        ),
    ),
    "take-point": Term(
        _("Take point"),
        _(
            "The least chance of winning with which it is right to take a double. It is from a "
            "fifth to a quarter in unlimited play, and in a match it depends on the score."
        ),
    ),
}
