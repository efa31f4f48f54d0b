from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.services import report_lost_owner
        from moderation.signals import suspended

        suspended.connect(report_lost_owner)
