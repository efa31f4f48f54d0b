from django.db import migrations


def list_pending(apps, schema_editor):
    pending = apps.get_model("games", "PendingResult")
    unread = apps.get_model("games", "Result").objects.filter(rating_receipt=None)
    pending.objects.bulk_create(
        pending(reader="ratings", result_id=pk) for pk in unread.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_pending_results"),
        ("ratings", "0002_replay_overruled_results"),
    ]

    operations = [migrations.RunPython(list_pending)]
