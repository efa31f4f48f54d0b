"""Backgammon and the games that differ from it only in where the checkers start."""

from dataclasses import dataclass

from .errors import gettext_noop as _
from .position import Position


@dataclass(frozen=True, slots=True)
class Variant:
    """`key` is what is stored and what the API says, and `meaning` is for the glossary.

    `mat_name` and `sgf_name` mark it in files, and GNU Backgammon knows only its own spelling.
    """

    key: str
    label: str
    opening: Position
    mat_name: str = ""
    sgf_name: str = ""
    meaning: str = ""


STANDARD = Variant("standard", _("Backgammon"), Position.initial())

VARIANTS = {
    variant.key: variant
    for variant in (
        STANDARD,
        Variant(
            "nackgammon",
            _("Nackgammon"),
            Position.mirrored({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
            mat_name="NackGammon",
            sgf_name="Nackgammon",
            meaning=_(
                "Backgammon from another starting position, with two more checkers at the back: "
                "two on the 24-point, two on the 23, four on the 13, three on the 8 and four on "
                "the 6. Games are longer and less often a race. All other rules are the same."
            ),
        ),
    )
}
