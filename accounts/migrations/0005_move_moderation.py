"""Blocks and reports keep their rows, and become the moderation app's."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_search_key")]

    operations = [
        migrations.AlterModelTable("block", "moderation_block"),
        migrations.AlterModelTable("report", "moderation_complaint"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("block"), migrations.DeleteModel("report")]
        ),
    ]
