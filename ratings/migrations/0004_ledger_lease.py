import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_private_club_is_not_open"),
        ("ratings", "0003_pending_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledger",
            name="held_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="ledger",
            name="holder",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.CreateModel(
            name="Rebuild",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.DeleteModel(
            name="Receipt",
        ),
    ]
