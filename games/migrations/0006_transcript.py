import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_match_date_known")]

    operations = [
        migrations.CreateModel(
            name="Transcript",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="transcript",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("packed", models.BinaryField()),
            ],
        ),
    ]
