from django.apps import AppConfig

from common.modules import import_all


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.signals import match_changed, result_recorded
        from tournaments import receivers, rulings

        import_all(rulings)
        result_recorded.connect(receivers.pull)
        match_changed.connect(receivers.show_progress)
