"""What a change would do to a club's ratings, in words for whoever has to confirm it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.forecast import RatingMove

_MOST_NAMED = 8
_TOO_SMALL = 0.05


def rating_lines(moves: list[RatingMove]) -> list[str]:
    if not moves:
        return [_("No rating on the club’s list changes.")]
    named = [
        move for move in moves[:_MOST_NAMED] if abs(move.after - (move.before or 0)) > _TOO_SMALL
    ]
    lines = [_("%(name)s goes from %(before).1f to %(after).1f.") % vars(move) for move in named]
    if others := moves[len(named) :]:
        line = ngettext(
            "%(count)s more rating moves, by %(most).1f at most.",
            "%(count)s more ratings move, by %(most).1f at most.",
            len(others),
        )
        most = max(abs(others[0].after - (others[0].before or 0)), 0.1)
        lines.append(line % {"count": len(others), "most": most})
    return lines
