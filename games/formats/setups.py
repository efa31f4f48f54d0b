"""Which variant a file holds, and refusing by name what starts from no variant's opening."""

import re
from typing import NoReturn

from common.messages import message as _
from games.engine import STANDARD, VARIANTS, Variant

from .draft import Draft, MatchFileError

_NOT_PLAYED = re.compile(r"hyper|long|acey|plakoto|fevga|nard", re.IGNORECASE)


def variant_named(*names: str) -> Variant | None:
    """Words that name no variant, such as "Backgammon" or "Crawford", are passed over."""
    for name in names:
        for variant in VARIANTS.values():
            spellings = filter(None, (variant.mat_name, variant.sgf_name))
            if any(spelling.lower() in name.lower() for spelling in spellings):
                return variant
        if _NOT_PLAYED.search(name):
            raise MatchFileError(
                _("This is %(name)s, which the site does not play.", name=name[:40])
            )
    return None


def variant_of(draft: Draft) -> Variant:
    """The one that the file names, or else the one whose checkers its first game sets out."""
    game = draft.games[0]
    shown = [game.opening]
    for entry in game.entries[:1]:
        shown += [entry.stated, entry.result]
    set_out = (variant for variant in VARIANTS.values() if variant.opening in shown)
    return draft.variant or next(set_out, STANDARD)


def refuse_position_file() -> NoReturn:
    raise MatchFileError(
        _(
            "This file holds one set-up position, not a match. To study it, paste its "
            "XGID or GNU ID on the analysis board."
        )
    )


def refuse_set_up(where: str) -> NoReturn:
    raise MatchFileError(
        _("%(where)s: the position is set up by hand, so it is not a match.", where=where)
    )
