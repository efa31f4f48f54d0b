from typing import Any

from django.db.models import Q

from accounts.models import Player
from accounts.registry import PlayerData, Relation
from activity.models import Choice, Fact, Mention, Notification, Receiver
from activity.notices import KINDS, Sentence
from activity.services import erase_name


class ActivityData(PlayerData):
    relations = [
        Relation(Notification, "player", erased=True, merged=False),
        Relation(
            Choice,
            "player",
            erased=True,
            merged=False,
            export=("notification_choices", "category", "inbox", "mail", "push"),
        ),
        Relation(
            Receiver, "player", erased=True, merged=False, export=("devices", "name", "created_at")
        ),
        Relation(Fact, "actor", erased=False),
        Relation(Mention, "player", erased=False),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        lines = player.notifications.for_wording()
        return {"inbox": [{"text": line.text, "created_at": line.fact.at} for line in lines]}

    def erase(self, player: Player, name: str) -> None:
        quoting = [kind for kind, notice in KINDS.items() if notice.quotes_actor]
        Fact.objects.filter(actor=player, kind__in=quoting).delete()
        mentioned = Mention.objects.filter(player=player).values("fact")
        erase_name(Fact.objects.filter(Q(actor=player) | Q(pk__in=mentioned)), name, player.name)
        # A sentence does not say whom it is about, but spells their name exactly.
        since = Fact.objects.filter(kind=Sentence.kind, logged=False, at__gte=player.created_at)
        erase_name(since, name, player.name, any_case=False)
