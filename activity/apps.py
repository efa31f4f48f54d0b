from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.module_loading import autodiscover_modules


class ActivityConfig(AppConfig):
    name = "activity"

    def ready(self) -> None:
        from accounts.signals import others_shut_out
        from activity import devices

        autodiscover_modules("notices")
        user_logged_out.connect(devices.forget_this_device)
        others_shut_out.connect(devices.forget_every_device)
