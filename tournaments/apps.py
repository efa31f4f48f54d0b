from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.signals import match_changed, result_recorded
        from tournaments import prompts

        result_recorded.connect(prompts.pull)
        match_changed.connect(prompts.show_progress)
