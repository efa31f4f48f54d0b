import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_private_club_is_not_open"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="newcomer_boost",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="club",
            name="starting_rating",
            field=models.PositiveSmallIntegerField(
                default=1500,
                validators=[
                    django.core.validators.MinValueValidator(500),
                    django.core.validators.MaxValueValidator(3000),
                ],
                verbose_name="starting rating",
            ),
        ),
    ]
