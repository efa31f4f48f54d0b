from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in

        from accounts.languages import note_browser_language

        autodiscover_modules("player_data")
        user_logged_in.connect(note_browser_language)
