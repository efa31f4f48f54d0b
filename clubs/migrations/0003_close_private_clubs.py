from typing import Any

from django.db import migrations

from clubs.models import new_invitation


def close_private_clubs(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("clubs", "Club").objects
    clubs.filter(private=True, joining="open").update(joining="request")
    # A new column gives every row the same default, and each club needs a secret of its own.
    for pk in list(clubs.values_list("pk", flat=True)):
        clubs.filter(pk=pk).update(invitation=new_invitation())


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_invitation_links")]

    operations = [migrations.RunPython(close_private_clubs, migrations.RunPython.noop)]
