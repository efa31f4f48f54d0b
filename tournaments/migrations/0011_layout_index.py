from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_private_club_is_not_open"),
        ("tournaments", "0010_variant"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="layout_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("layout_due", True)), fields=["status"], name="to_lay_out"
            ),
        ),
    ]
