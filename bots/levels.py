"""The bots, weakest first. `benchmarks/bot_strength.py` measures each one's PR."""

from dataclasses import dataclass

from analysis.evaluator import GLANCE, THOROUGH, Search
from games.engine.errors import gettext_noop as _

FLAWLESS_RATING = 2050
RATING_PER_PR = 33


@dataclass(frozen=True, slots=True)
class Level:
    """`noise` is the standard deviation of the error added to each equity that the bot weighs."""

    name: str
    title: str
    description: str
    search: Search
    noise: float
    pr: float

    @property
    def rating(self) -> int:
        return round(FLAWLESS_RATING - RATING_PER_PR * self.pr)


LEVELS = (
    Level("BeginnerBot", _("Beginner"), _("Knows the rules, and little else."), GLANCE, 0.2, 35.7),
    Level("CasualBot", _("Casual"), _("Makes points, and plenty of mistakes."), GLANCE, 0.12, 19.1),
    Level("ClubBot", _("Club player"), _("A fair game for a club regular."), GLANCE, 0.075, 11.0),
    Level("AdvancedBot", _("Advanced"), _("Sound, with the odd blunder."), GLANCE, 0.045, 6.5),
    Level("ExpertBot", _("Expert"), _("Would do well in any open."), GLANCE, 0.026, 3.4),
    Level("WorldClassBot", _("World class"), _("Plays as well as it can."), THOROUGH, 0, 0.2),
)
BY_NAME = {level.name: level for level in LEVELS}


def nearest_level(rating: float) -> Level:
    return min(LEVELS, key=lambda level: abs(level.rating - rating))
