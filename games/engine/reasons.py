"""Why an action or a play is refused."""

from enum import StrEnum

from .errors import gettext_noop as _


class Reason(StrEnum):
    """The name is the code that other modules go by, so the sentence can be reworded freely."""

    MATCH_OVER = _("The match is over.")
    ALREADY_STARTED = _("The match has already started.")
    PAUSED = _("The match is paused.")
    NOT_YOUR_TURN = _("It is not your turn.")
    HELD = _("The director has paused this match.")
    ALREADY_READY = _("You are already ready.")
    COMPULSORY = _("A tournament match cannot be cancelled. You can resign it.")
    NOT_STARTED = _("The match has not started yet.")
    NOT_UNLIMITED = _("A match is played to its end. You can resign it.")
    GAME_UNDER_WAY = _("You can stop between games. Finish or resign this one first.")
    NO_PAUSES = _("This match cannot be paused.")
    NOT_PAUSED = _("The match is not paused.")
    ALREADY_ASKED = _("You have asked, and your opponent has yet to answer.")
    RESIGNATION_UNANSWERED = _("Accept or decline the resignation first.")
    NO_RESIGNATION = _("No resignation has been offered.")
    NO_BEAVERS = _("Beavers are not allowed here.")
    DOUBLE_UNANSWERED = _("Take or pass the double first.")
    ALREADY_ROLLED = _("You have already rolled.")
    NOT_ROLLED = _("Roll the dice first.")
    RESIGNATION_DECLINED = _("Your offer was declined. Play this turn before you offer again.")
    NO_DOUBLE = _("No double has been offered.")
    NO_CUBE = _("This match is played without the cube.")
    CRAWFORD = _("There is no doubling in the Crawford game.")
    DOUBLE_AFTER_ROLL = _("You can double only before you roll.")
    CUBE_NOT_YOURS = _("Your opponent owns the cube.")
    DEAD_CUBE = _("Winning this game already wins you the match, so you cannot double.")
    CUBE_AT_LIMIT = _("The cube cannot go any higher.")

    BACKWARDS = _("Checkers move towards home, from higher points to lower ones.")
    BAR_EMPTY = _("You have no checker on the bar.")
    POINT_EMPTY = _("You have no checker on your %(point)s-point.")
    MUST_ENTER = _("You must enter from the bar first.")
    POINT_BLOCKED = _("Your %(point)s-point is blocked.")
    CANNOT_MOVE = _("No checker can move with this roll.")
    MUST_MOVE = _("You have a legal play, so you must make one.")
    NOT_ALL_HOME = _("Bring all your checkers home before bearing off.")
    DOUBLES_UNPLAYED = _("You must play %(count)s moves of this double.")
    DIE_UNPLAYED = _("You must play both dice when you can.")
    SMALLER_DIE = _("Only one die can be played, so you must play the larger.")
    WAY_BLOCKED = _("That checker's way is blocked: each die must land on an open point.")
    NOT_HIGHEST_POINT = _("A larger die bears off only from your highest point.")
    WRONG_DISTANCE = _("%(play)s does not fit a roll of %(high)s-%(low)s.")
