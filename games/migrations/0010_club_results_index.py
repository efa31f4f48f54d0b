from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_delete_notification"),
        ("clubs", "0005_rating_rules"),
        ("games", "0009_review_due"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "played_at"],
                name="club_results",
            ),
        ),
    ]
