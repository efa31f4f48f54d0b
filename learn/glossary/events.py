"""Words of clocks, clubs and tournaments."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .term import Term

TERMS = {
    "bracket": Term(
        _("Bracket"), _("The diagram of a [knockout], which shows whom each winner meets next.")
    ),
    "buchholz": Term(
        _("Buchholz"),
        _(
            "A [tie-break] that adds up your opponents' wins, so that a harder schedule ranks "
            "higher."
        ),
    ),
    "bye": Term(
        _("Bye"),
        _(
            "A round in which you have no opponent, because the numbers are uneven. You go on as "
            "if you had won, except in a [round robin], where you rest."
        ),
    ),
    "check-in": Term(
        _("Check-in"),
        _(
            "Saying shortly before a tournament that you are here. Where it is asked for, those "
            "who miss it are left out of the [draw]."
        ),
    ),
    "consolation": Term(
        _("Consolation"),
        _(
            "A second [flight], for players who have lost in the main one. A progressive "
            "consolation also takes those who lose in later rounds."
        ),
    ),
    "correspondence": Term(
        _("Correspondence"), _("A slow match, with a day or more for each turn."), "clocks"
    ),
    "delay": Term(
        _("Delay"),
        _(
            "The free seconds at the start of each turn, before your [reserve] runs down. What you "
            "do not use is not saved."
        ),
        "clocks",
    ),
    "director": Term(
        _("Director"), _("Somebody who runs a club's tournaments and rules on disputes.")
    ),
    "division": Term(
        _("Division"), _("One of a [league]'s tables, for players of about the same strength.")
    ),
    "double-elimination": Term(
        _("Double elimination"), _("A [knockout] in which you are out only after your second loss.")
    ),
    "draw": Term(
        _("Draw"),
        _(
            "The deciding of who plays whom in a tournament. A game of backgammon itself is never "
            "drawn."
        ),
    ),
    "flight": Term(
        _("Flight"),
        _(
            "One of a tournament's [brackets](bracket): the main one, the [consolation] or the "
            "[last chance]."
        ),
    ),
    "forfeit": Term(
        _("Forfeit"),
        _(
            "A loss without play, for not turning up or by a [director]'s ruling. It is not "
            "[rated]."
        ),
    ),
    "groups": Term(
        _("Groups"),
        _("Small [round robins](round-robin), whose best players go on to a [knockout]."),
    ),
    "guest": Term(
        _("Guest"),
        _(
            "A club's member who has no account, and plays [over the board]. They can claim their "
            "results after signing up."
        ),
    ),
    "knockout": Term(
        _("Knockout"), _("A tournament in which each loser is out, until one player is left.")
    ),
    "last-chance": Term(
        _("Last chance"),
        _("A third [flight], for players who are out of both the main one and the [consolation]."),
    ),
    "league": Term(
        _("League"),
        _(
            "Seasons of [round robins](round-robin) in divisions, with promotion and relegation. "
            "Players arrange their own matches."
        ),
    ),
    "lives": Term(
        _("Lives"),
        _("A [Swiss] in which each loss costs a life. The last player with one left wins."),
    ),
    "no-show": Term(
        _("No-show"),
        _(
            "A player who is not ready for a tournament match in time, and so [forfeits](forfeit) "
            "it."
        ),
    ),
    "over-the-board": Term(
        _("Over the board"),
        _("Played face to face on a real board. The site keeps only the result."),
    ),
    "pairing": Term(_("Pairing"), _("Two players who are to meet in a round of a tournament.")),
    "penalty-points": Term(
        _("Penalty points"),
        _("Points given to your opponent before a match begins, usually because you are late."),
    ),
    "reserve": Term(
        pgettext_lazy("clock", "Reserve"),
        _(
            "Your time for the whole match, which runs down once a turn's [delay] is over. At zero "
            "you lose the match."
        ),
        "clocks",
    ),
    "round-robin": Term(_("Round robin"), _("A tournament in which everybody plays everybody.")),
    "season-race": Term(
        _("Season race"), _("A table that adds up points from a club's tournaments over a season.")
    ),
    "seed": Term(
        _("Seed"),
        _(
            "A player's rank before a tournament's [draw]. The top seeds meet last, and get any "
            "[byes](bye)."
        ),
    ),
    "series": Term(
        _("Series"),
        _(
            "Several matches between the same two players that count as one result, such as the "
            "best of three."
        ),
    ),
    "swiss": Term(
        _("Swiss"),
        _(
            "A tournament in which nobody is knocked out. In each round you meet somebody with a "
            "score like yours."
        ),
    ),
    "tie-break": Term(
        _("Tie-break"),
        _("A way to order players who finish level, such as who won when they met, or [Buchholz]."),
    ),
    "ubc": Term(
        _("UBC scoring"),
        _(
            "Scoring in which each match gives one point to its winner, and one to the player with "
            "the lower [PR]."
        ),
    ),
    "void": Term(
        _("Void"), _("Struck out by a [director]. The match is played again, or counts for nobody.")
    ),
    "walkover": Term(
        _("Walkover"),
        _("A win without play, because your opponent withdrew or [forfeited](forfeit)."),
    ),
}
