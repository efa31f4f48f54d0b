"""Refusals, in a player's words."""


def gettext_noop(message: str) -> str:
    """Mark a message for translation. The engine has no locale, so its caller translates."""
    return message


class RuleError(ValueError):
    """Something the rules do not allow. `template % params` is the sentence for the player.

    Where a rule of play is broken, `template` is a `Reason`. `code` is the API's broader one.
    """

    code = "illegal"

    def __init__(self, template: str, **params: object) -> None:
        super().__init__(template % params)
        self.template = template
        self.params = params


class IllegalAction(RuleError):
    """An action that is out of turn, or not open to the player now."""


class IllegalPlay(RuleError):
    """A play that can be read, and breaks a rule."""


class UnreadablePlay(RuleError):
    """Text that is not a play."""

    code = "unreadable"


class AmbiguousPlay(RuleError):
    """Text that fits more than one legal play."""

    code = "ambiguous"
