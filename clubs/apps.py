from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from accounts.signals import suspended
        from clubs.services import report_lost_owner

        suspended.connect(report_lost_owner)
