from typing import Any

from accounts.models import Player
from accounts.registry import PlayerData, Relation
from analysis.models import Evaluation, Mistake, Performance, Report


class AnalysisData(PlayerData):
    relations = [
        Relation(Report, "owner", erased=False),
        Relation(
            Evaluation, "owner", erased=True, export=("evaluations", "position", "created_at")
        ),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        return {"performances": list(Performance.objects.filter(seat__player=player).values())}

    def erase(self, player: Player, name: str) -> None:
        Mistake.objects.filter(seat__player=player).delete()
