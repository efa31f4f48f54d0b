from django.db import migrations, models


def mark_matches_with_moves(apps, schema_editor):
    with_moves = models.Q(started_at__isnull=False) | models.Q(transcript__isnull=False)
    finished = apps.get_model("games", "Match").objects.filter(with_moves, status="finished")
    finished.update(review_due=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_delete_notification"),
        ("clubs", "0004_private_club_is_not_open"),
        ("games", "0008_outage"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="review_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("review_due", True)), fields=["id"], name="match_to_review"
            ),
        ),
        migrations.RunPython(mark_matches_with_moves, migrations.RunPython.noop),
    ]
