"""A stored starting rating becomes a start with no date, which stands before every result."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    start = apps.get_model("ratings", "Start")
    in_clubs = apps.get_model("ratings", "Rating").objects.exclude(club=None)
    brought = in_clubs.exclude(start=1500).order_by("pk").values_list("club", "player", "start")
    start.objects.bulk_create(
        (start(club_id=club, player_id=player, value=value) for club, player, value in brought), 500
    )
    # No list showed these.
    in_clubs.filter(start=1500, experience=0).delete()


class Migration(migrations.Migration):
    dependencies = [("ratings", "0005_starts")]
    operations = [migrations.RunPython(fill)]
