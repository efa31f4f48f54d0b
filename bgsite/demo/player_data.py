from accounts.registry import PlayerData, Relation

from .models import Demo, StandIn


class DemoData(PlayerData):
    relations = [
        Relation(Demo, "wanted_by", erased=False),
        Relation(StandIn, "player", erased=True, merged=False),
    ]
