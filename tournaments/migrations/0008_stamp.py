from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_drop_old_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="stamp",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="layout_due",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                fields=["tournament", "state"], name="tournaments_tournam_65c388_idx"
            ),
        ),
    ]
