from typing import Any

from django.db import migrations, models

from common.names import search_key


def fill_search_keys(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    named = list(players.only("name"))
    for player in named:
        player.search_key = search_key(player.name)
    players.bulk_update(named, ["search_key"], 200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_deleted_accounts")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="search_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(fill_search_keys, migrations.RunPython.noop),
    ]
