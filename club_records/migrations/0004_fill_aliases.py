"""The name of a claimed guest is remembered even after the member has left."""

from typing import Any

from django.db import migrations

from club_records.aliases import digest


def fill(apps: Any, schema_editor: Any) -> None:
    alias = apps.get_model("club_records", "Alias")
    claimed = apps.get_model("clubs", "Membership").objects.exclude(known_as="")
    alias.objects.bulk_create(
        alias(club_id=club, player_id=player, digest=digest(club, name))
        for club, player, name in claimed.values_list("club", "player", "known_as")
    )


class Migration(migrations.Migration):
    dependencies = [("club_records", "0003_batches_and_friendlies")]
    operations = [migrations.RunPython(fill)]
