from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LearnConfig(AppConfig):
    name = "learn"

    def ready(self) -> None:
        from learn.progress import keep_visitors_progress

        user_logged_in.connect(keep_visitors_progress)
