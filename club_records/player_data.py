from django.db.models import Q

from accounts.models import Player
from accounts.registry import PlayerData, Relation
from activity import services as activity
from activity.models import Fact
from club_records import aliases, notices
from club_records.imports.batches import Busy, held
from club_records.models import Alias, Batch, Claim, ImportedPerson, ImportJob, Merge, Report


class RecordData(PlayerData):
    relations = [
        Relation(Claim, "player", erased=True, merged=False),
        Relation(Claim, "guest", erased=True, merged=False),
        Relation(Merge, "guest", erased=True, merged=False),
        Relation(Merge, "target", erased=True),
        Relation(ImportJob, "director", erased=True),
        Relation(Batch, "director", erased=False),
        Relation(ImportedPerson, "player", erased=False),
        Relation(Alias, "player", erased=False),
        Relation(Report, "reporter", erased=True),
        Relation(Report, "opponent", erased=True),
    ]

    def check_merge(self, source: Player, target: Player) -> None:
        if any(held(member.club).exists() for member in source.memberships.all()):
            raise Busy

    def merge(self, source: Player, target: Player) -> None:
        aliases.remember(source, source.name)
        # Undoing the import that made the source must not remove the target.
        ImportedPerson.objects.filter(player=source).update(created=False)
        against = Report.objects.filter(reporter=target, opponent=source)
        activity.retract(*map(notices.report_key, against.values_list("pk", flat=True)))
        against.delete()

    def erase(self, player: Player, name: str) -> None:
        claims = Claim.objects.filter(Q(player=player) | Q(guest=player))
        reports = Report.objects.filter(Q(reporter=player) | Q(opponent=player))
        activity.retract(
            *map(notices.claim_key, claims.values_list("pk", flat=True)),
            *map(notices.report_key, reports.values_list("pk", flat=True)),
        )
        aliases.remember(player, name)
        ImportedPerson.objects.filter(player=player).update(email_before="", email_after="")
        naming = (notices.Merged.kind, notices.Renamed.kind)
        renamings = Fact.objects.filter(kind__in=naming, mentions__player=player)
        names = {name, *(fact.data["former"] for fact in renamings)} - {""}
        renamings.update(data={"former": ""})
        for club in aliases.clubs_knowing(player):
            for each in names:
                activity.erase_name(club.facts.all(), each, player.name)
