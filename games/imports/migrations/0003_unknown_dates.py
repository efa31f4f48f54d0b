"""An import whose file had no date, or one in the future, was dated by its upload."""

import json
import zlib

from django.db import migrations


def mark_unknown_dates(apps, schema_editor):
    imports = apps.get_model("imports", "ImportedMatch").objects
    matches = apps.get_model("games", "Match").objects
    for pk in list(imports.values_list("pk", flat=True)):
        row = imports.filter(pk=pk)
        packed, uploaded_at = row.values_list("packed", "match__created_at").get()
        record = json.loads(zlib.decompress(packed))
        row.update(site=record["site"])
        if not "1900" <= record["date"] <= uploaded_at.date().isoformat():
            matches.filter(pk=pk).update(date_known=False)


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_dates_and_move_index")]

    operations = [migrations.RunPython(mark_unknown_dates, migrations.RunPython.noop)]
