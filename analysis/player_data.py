from collections.abc import Iterator
from typing import Any

from accounts.models import Player
from accounts.registry import PlayerData, Relation
from analysis import models
from games.formats import write_mat


class AnalysisData(PlayerData):
    relations = [
        Relation(models.Report, "owner", erased=False),
        Relation(
            models.Evaluation,
            "owner",
            erased=True,
            export=("evaluations", "position", "created_at"),
        ),
        Relation(
            models.Collection,
            "owner",
            erased=True,
            export=("collections", "name", "positions__position", "positions__note"),
        ),
        Relation(models.Transcription, "owner", erased=True),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        figures = {"performances": models.Performance.objects, "conduct": models.Conduct.objects}
        return {
            heading: list(rows.filter(seat__player=player).values())
            for heading, rows in figures.items()
        }

    def export_files(self, player: Player) -> Iterator[tuple[str, str]]:
        for draft in player.transcriptions.all():
            yield f"drafts/{draft.pk}.mat", write_mat(draft.record)

    def erase(self, player: Player, name: str) -> None:
        for rows in (models.Mistake.objects, models.Breakdown.objects, models.Conduct.objects):
            rows.filter(seat__player=player).delete()
