"""More spellings now count as one name, so names are stored under their new keys."""

from collections import defaultdict

from django.db import migrations

from common.names import name_key


def renew_keys(apps, schema_editor):
    names = apps.get_model("imports", "FileName").objects
    spellings = defaultdict(list)
    for row in names.select_related("guest").order_by("-mine", "pk"):
        spellings[row.owner_id, name_key(row.guest.name)[:200]].append(row)
    # Of two spellings the owner's own, or else the older, takes the key. Both keep their matches.
    for (owner, key), (first, *_) in spellings.items():
        if first.key != key:
            holder = names.filter(owner=owner, key=key).first()
            if holder:
                names.filter(pk=holder.pk).update(key=f"{key[:180]} #{holder.pk}")
            names.filter(pk=first.pk).update(key=key)


class Migration(migrations.Migration):
    dependencies = [("imports", "0003_unknown_dates")]

    operations = [migrations.RunPython(renew_keys, migrations.RunPython.noop)]
