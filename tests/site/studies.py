"""What the world's player has studied."""

from analysis import services
from analysis.deepening import Level
from games.formats import Diagram


def studies_of(world):
    player, opening = world.people["P"], Diagram(dice=(3, 1))
    return {"evaluation": services.request_evaluation(player, opening, Level.STANDARD).pk}
