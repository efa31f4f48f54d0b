from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_fill_starts")]
    operations = [migrations.RemoveField("rating", "start")]
