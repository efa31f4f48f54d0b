from django.db import migrations, models

import tournaments.models.events


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_pending_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="variant",
            field=models.CharField(
                choices=tournaments.models.events.variant_choices,
                default="standard",
                max_length=20,
                verbose_name="Variant",
            ),
        ),
    ]
