from django.db import migrations


def leave_out_of_pr(apps, schema_editor):
    samples = apps.get_model("demo", "Demo").objects.values("uploads__files__match")
    apps.get_model("games", "Match").objects.filter(pk__in=samples).update(tutored=True)


class Migration(migrations.Migration):
    dependencies = [("demo", "0001_initial"), ("games", "0002_tutored")]

    operations = [migrations.RunPython(leave_out_of_pr, migrations.RunPython.noop)]
