"""An import's moves become its match's transcript, which a match of any source can have."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("imports", "0004_name_keys"), ("games", "0006_transcript")]

    operations = [
        # The default lets the column come back if the migration is undone.
        migrations.AlterField("importedmatch", "packed", models.BinaryField(default=b"")),
        migrations.RunSQL(
            "INSERT INTO games_transcript (match_id, packed) "
            "SELECT match_id, packed FROM imports_importedmatch",
            [
                "UPDATE imports_importedmatch SET packed = (SELECT packed FROM games_transcript "
                "WHERE games_transcript.match_id = imports_importedmatch.match_id)",
                "DELETE FROM games_transcript "
                "WHERE match_id IN (SELECT match_id FROM imports_importedmatch)",
            ],
        ),
        migrations.RemoveField("importedmatch", "packed"),
    ]
