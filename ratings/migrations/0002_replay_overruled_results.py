"""Have beat take corrections in again, now that they take a confirmed result off the site's list."""

from django.db import migrations


def forget_receipts(apps, schema_editor):
    apps.get_model("ratings", "Receipt").objects.filter(
        result__revision__gt=1,
        result__match__revisions__attested=True,
        result__match__revisions__ending="reported",
    ).delete()


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunPython(forget_receipts, migrations.RunPython.noop)]
