from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "bgsite"

    def ready(self) -> None:
        from bgsite import celery  # noqa: F401  (every process sends its tasks through this app)
