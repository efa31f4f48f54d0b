"""Claims keep their rows, and become the club_records app's."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_apply_fair_results")]

    operations = [
        migrations.AlterModelTable("claim", "club_records_claim"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("claim")]),
    ]
