from accounts.models import Player
from accounts.registry import PlayerData, Relation
from activity import services as activity
from club_records.models import Claim, ImportJob
from club_records.notices import claim_key


class RecordData(PlayerData):
    relations = [
        Relation(Claim, "player", erased=True, merged=False),
        Relation(Claim, "guest", erased=True, merged=False),
        Relation(ImportJob, "director", erased=True),
    ]

    def erase(self, player: Player, name: str) -> None:
        claims = Claim.objects.filter(player=player).values_list("pk", flat=True)
        activity.retract(*map(claim_key, claims))
