from typing import Any

from accounts.models import Player
from accounts.registry import PlayerData


class LessonData(PlayerData):
    """Progress belongs to the login, and goes with it."""

    def export(self, player: Player) -> dict[str, Any]:
        assert player.user
        return {"lessons": list(player.user.lesson_progress.values("lesson", "steps"))}
