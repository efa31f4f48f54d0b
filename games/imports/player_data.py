from collections.abc import Iterator

from accounts.models import Player
from accounts.registry import PlayerData, Relation
from games.imports.models import FileName, ImportedMatch, Upload
from games.models import Match
from games.player_data import match_files


class ImportData(PlayerData):
    relations = [
        Relation(ImportedMatch, "owner", erased=True),
        Relation(Upload, "owner", erased=True),
        Relation(FileName, "owner", erased=True),
        Relation(FileName, "guest", erased=False),
    ]

    def export_files(self, player: Player) -> Iterator[tuple[str, str]]:
        yield from match_files(Match.objects.filter(imported__owner=player))

    def erase(self, player: Player, name: str) -> None:
        """With the guests who stood for the other names in their files."""
        Match.objects.filter(imported__owner=player).delete()
        guests = list(player.file_names.values_list("guest", flat=True))
        player.file_names.all().delete()
        Player.objects.filter(pk__in=guests, seats=None).delete()
