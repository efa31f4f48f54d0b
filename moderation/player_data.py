from accounts.models import Player
from accounts.names import without_name
from accounts.registry import PlayerData, Relation
from moderation.models import Block, Complaint


class ModerationData(PlayerData):
    relations = [
        Relation(Block, "player", erased=True, merged=False, export=("blocks", "blocked__name")),
        Relation(Block, "blocked", erased=True, merged=False),
        Relation(
            Complaint,
            "reporter",
            erased=False,
            export=("reports_made", "subject__name", "text", "created_at"),
        ),
        Relation(Complaint, "subject", erased=False),
        Relation(Complaint, "closed_by", erased=False),
    ]

    def erase(self, player: Player, name: str) -> None:
        """Open complaints about them stay for the moderators, without the name."""
        player.complaints.exclude(closed_by=None).delete()
        for complaint in Complaint.objects.filter(created_at__gte=player.created_at):
            before = complaint.text, complaint.quote
            after = tuple(without_name(text, name, player.name) for text in before)
            if after != before:
                complaint.text, complaint.quote = after
                complaint.save(update_fields=["text", "quote"])
