from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "bgsite"

    def ready(self) -> None:
        from bgsite import celery  # noqa: F401  (every process sends its tasks through this app)
        from bgsite.backups import keep_a_copy

        # The signal is sent once for each app that has models.
        pre_migrate.connect(keep_a_copy, sender=apps.get_app_config("common"))
