import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_delete_notification"),
        ("clubs", "0005_rating_rules"),
        ("ratings", "0004_ledger_lease"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="history",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Start",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.FloatField(null=True)),
                ("experience", models.PositiveIntegerField(null=True)),
                ("stood_on", models.DateField(null=True)),
                ("stood_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="starts",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="starts",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("stood_at", None), ("stood_on", None)),
                            models.Q(("stood_at__isnull", False), ("stood_on__isnull", False)),
                            _connector="OR",
                        ),
                        name="start_has_day_and_time_or_neither",
                    )
                ],
            },
        ),
    ]
