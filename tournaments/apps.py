from django.apps import AppConfig

from common.modules import import_all


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.services.results import READERS
        from games.signals import match_changed, result_recorded
        from tournaments import receivers, rulings
        from tournaments.services import legs

        import_all(rulings)
        READERS[legs.READER] = legs.wants
        result_recorded.connect(receivers.pull)
        match_changed.connect(receivers.show_progress)
