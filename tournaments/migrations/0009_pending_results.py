from django.db import migrations


def list_pending(apps, schema_editor):
    pending = apps.get_model("games", "PendingResult")
    ended = apps.get_model("tournaments", "Leg").objects.filter(match__result__isnull=False)
    pending.objects.bulk_create(
        pending(reader="tournaments", result_id=result)
        for result, receipt in ended.values_list("match__result", "receipt")
        if result != receipt
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0007_pending_results"), ("tournaments", "0008_stamp")]

    operations = [migrations.RunPython(list_pending)]
