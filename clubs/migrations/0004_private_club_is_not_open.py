from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_close_private_clubs")]

    operations = [
        migrations.AddConstraint(
            model_name="club",
            constraint=models.CheckConstraint(
                condition=models.Q(("joining", "open"), ("private", True), _negated=True),
                name="private_club_is_not_open",
            ),
        ),
    ]
