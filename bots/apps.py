from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        from bots.services import enrol_bots
        from bots.tasks import enqueue_turn
        from bots.views import keep_visitors_games
        from games.signals import match_changed

        match_changed.connect(enqueue_turn)
        user_logged_in.connect(keep_visitors_games)
        # Only apps with models are told of a migration, and this one has none.
        post_migrate.connect(enrol_bots, sender=apps.get_app_config("ratings"))
