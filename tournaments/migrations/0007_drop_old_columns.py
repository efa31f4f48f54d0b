from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_fill_members_options_and_logs")]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_player",
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_name",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="name_key",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="player",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="auto_rounds",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="double_round",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="group_size",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="last_chance",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="lives",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="progressive",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="qualifiers",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="replay_final",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="rounds",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="third_place",
        ),
        migrations.DeleteModel(
            name="LogLine",
        ),
    ]
