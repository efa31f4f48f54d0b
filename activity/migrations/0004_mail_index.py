from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_delete_notification"),
        ("activity", "0003_mail_retries"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notification",
            name="mail_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("mail_due", True)), fields=["fact"], name="to_mail"
            ),
        ),
    ]
